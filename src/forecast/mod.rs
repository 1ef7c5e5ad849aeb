//! What the rules would do, asked of a view. The rules are asked, and not copied: it puts what one
//! viewer knows to the code that referees.

mod fire;
mod guns;
mod helm;
mod moves;
pub mod plots;
mod targets;
mod usable;

pub use fire::*;
pub use guns::*;
pub use helm::*;
pub use moves::*;
pub use targets::*;
pub use usable::*;
