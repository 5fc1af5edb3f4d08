//! Links to Try It Online and Attempt This Online, which hold a whole program. They are read and
//! written offline.

mod attempt_this_online;
mod content;
mod harness;
mod packing;
#[cfg(test)]
mod tests;
mod try_it_online;

pub use attempt_this_online::encode;
pub use content::{Link, Service};
pub use harness::Harness;

use crate::error::{Error, Result};
use crate::text::clip;

const DOMAINS: [(&str, Service); 3] = [
    ("ato.pxeger.com", Service::AttemptThisOnline),
    ("tio.run", Service::TryItOnline),
    ("tryitonline.net", Service::TryItOnline),
];

/// The most bytes of a link's address.
const LONGEST_ADDRESS: usize = 256 << 10;

/// How many characters of an address name it in a report.
const NAME_LENGTH: usize = 36;

/// Whether this is an address at one of the two services, however well formed its content is.
pub fn is_link(address: &str) -> bool {
    split(address).is_some()
}

/// The start of an address, which stands for it in reports.
pub fn name(address: &str) -> String {
    clip(address.split_once("://").map_or(address, |(_, rest)| rest), NAME_LENGTH)
}

pub fn decode(address: &str) -> Result<Link> {
    let decoded = match split(address) {
        _ if address.len() > LONGEST_ADDRESS => {
            Err(format!("it is longer than the limit of {} KiB", LONGEST_ADDRESS >> 10))
        }
        Some((Service::AttemptThisOnline, _, rest)) => attempt_this_online::decode(rest),
        Some((Service::TryItOnline, host, rest)) => try_it_online::decode(&host, rest),
        None => Err("it leads to neither Try It Online nor Attempt This Online".to_owned()),
    };
    decoded.map_err(|cause| Error::new(format!("cannot read this link: {cause}")))
}

/// The service, the host, and all that follows the host.
fn split(address: &str) -> Option<(Service, String, &str)> {
    let address = address.trim();
    let rest = address.strip_prefix("https://").or(address.strip_prefix("http://"))?;
    let (host, rest) = rest.split_at(rest.find(['/', '#', '?']).unwrap_or(rest.len()));
    let host = host.to_ascii_lowercase();
    let is_under = |domain: &str| {
        host.strip_suffix(domain).is_some_and(|it| it.is_empty() || it.ends_with('.'))
    };
    let (_, service) = DOMAINS.into_iter().find(|(domain, _)| is_under(domain))?;
    Some((service, host, rest))
}
