//! `ftpbem map` and `ftmap`.
