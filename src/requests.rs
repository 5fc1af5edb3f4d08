//! The one way in which golfcheck makes a request to another machine.

use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::tls::TlsConfig;

const TIMEOUT: Duration = Duration::from_secs(60);

/// An agent that uses the environment's proxy and follows no redirect. An error's status is no
/// failure to it, because the body explains the error.
pub fn agent() -> Agent {
    // rustls marks ring as deprecated because it has no post-quantum key exchange. The provider that
    // has one is a long C build, which every installation would pay for.
    #[allow(deprecated)]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    Agent::config_builder()
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
        .user_agent(concat!("golfcheck/", env!("CARGO_PKG_VERSION")))
        .http_status_as_error(false)
        .max_redirects(0)
        .timeout_global(Some(TIMEOUT))
        .build()
        .new_agent()
}
