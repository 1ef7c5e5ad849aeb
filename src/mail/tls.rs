//! TLS settings for both protocols: the system's authorities, plus those in `ca_file`.

use std::fmt::Display;
use std::sync::Arc;

use lettre::transport::smtp::client::{Certificate, TlsParameters};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName};
use rustls::{ClientConfig, ClientConnection, RootCertStore};

use super::{Problem, Server};

pub(super) fn for_smtp(server: &Server) -> Result<TlsParameters, Problem> {
    let mut parameters = TlsParameters::builder(server.host.clone());
    for authority in private_authorities(server)? {
        let certificate =
            Certificate::from_der(authority.to_vec()).map_err(|error| unusable(server, error))?;
        parameters = parameters.add_root_certificate(certificate);
    }
    parameters.build().map_err(|error| unusable(server, error))
}

pub(super) fn for_imap(server: &Server) -> Result<ClientConnection, Problem> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    for authority in private_authorities(server)? {
        roots
            .add(authority)
            .map_err(|error| unusable(server, error))?;
    }
    #[expect(
        deprecated,
        reason = "lettre uses ring too, and its successor needs a large C build"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(|error| unusable(server, error))?
        .with_root_certificates(roots)
        .with_no_client_auth();
    let name =
        ServerName::try_from(server.host.clone()).map_err(|error| unusable(server, error))?;
    ClientConnection::new(Arc::new(config), name).map_err(|error| unusable(server, error))
}

fn private_authorities(server: &Server) -> Result<Vec<CertificateDer<'static>>, Problem> {
    let Some(path) = &server.ca_file else {
        return Ok(Vec::new());
    };
    let certificates =
        CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let why = match certificates {
        Ok(certificates) if !certificates.is_empty() => return Ok(certificates),
        Ok(_) => "holds no certificate".to_owned(),
        Err(error) => format!("cannot be read: {error}"),
    };
    Err(Problem::new(
        format!("{} {why}", path.display()),
        format!(
            "Set `ca_file` in {} to a PEM file, with a BEGIN CERTIFICATE line",
            server.protocol.section()
        ),
    ))
}

fn unusable(server: &Server, error: impl Display) -> Problem {
    Problem::new(
        format!("TLS cannot be set up for {}: {error}", server.name()),
        format!(
            "Check `host` and `ca_file` in {}",
            server.protocol.section()
        ),
    )
}
