//! Who may call. Any web page can aim a request at loopback, so being local is not enough.

use std::env;
use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Result, ensure};
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE, HOST, ORIGIN, RETRY_AFTER};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Method, StatusCode};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::model_calls::CACHE_HEADER;
use super::reply::Refusal;

const TOKEN_VARIABLE: &str = "HONE_SERVE_TOKEN";
const EXTENSION_SCHEMES: [&str; 3] = ["chrome-extension", "moz-extension", "safari-web-extension"];

pub fn token_from_environment() -> Result<Option<String>> {
    let token = env::var_os(TOKEN_VARIABLE).unwrap_or_default().to_string_lossy().trim().to_owned();
    ensure!(token.bytes().all(|byte| byte.is_ascii_graphic()), "{TOKEN_VARIABLE} must be ASCII without spaces");
    Ok(Some(token).filter(|token| !token.is_empty()))
}

pub struct Access {
    on_loopback: bool,
    host_names: Vec<String>,
    /// Digests have one length, so comparing them does not give away the token's.
    token_digest: Option<[u8; 32]>,
}

impl Access {
    pub fn new(address: IpAddr, mut host_names: Vec<String>, token: Option<String>) -> Result<Self> {
        let on_loopback = is_loopback(address);
        ensure!(
            on_loopback || token.is_some(),
            "{address} is not a loopback address; set {TOKEN_VARIABLE} to a bearer token to listen there"
        );
        for name in &host_names {
            ensure!(host_of(name).as_ref() == Some(name), "--allow-host takes a name without scheme or port: {name}");
        }
        host_names.push("localhost".to_owned());
        Ok(Self { on_loopback, host_names, token_digest: token.map(|token| Sha256::digest(token).into()) })
    }

    pub(super) fn check_host_and_origin(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let forbidden = |message| Refusal::new(StatusCode::FORBIDDEN, message);
        let host = headers.get(HOST).and_then(|host| host.to_str().ok()).filter(|host| self.is_own(host));
        let host = host.ok_or_else(|| forbidden("the Host is not this server's; see --allow-host"))?;
        let is_welcome = |origin: &str| match origin.split_once("://") {
            Some(("http" | "https", authority)) => authority.eq_ignore_ascii_case(host),
            Some((scheme, _)) => EXTENSION_SCHEMES.contains(&scheme),
            None => false,
        };
        if headers.get_all(ORIGIN).iter().all(|origin| origin.to_str().is_ok_and(is_welcome)) {
            Ok(())
        } else {
            Err(forbidden("the Origin is neither this server nor a browser extension"))
        }
    }

    pub(super) fn check_token(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let Some(expected) = &self.token_digest else { return Ok(()) };
        let credentials = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let matches = credentials.is_some_and(|(scheme, token)| {
            scheme.eq_ignore_ascii_case("bearer") && Sha256::digest(token.trim()).ct_eq(expected).into()
        });
        if matches {
            Ok(())
        } else {
            Err(Refusal::new(StatusCode::UNAUTHORIZED, "the bearer token is missing or wrong"))
        }
    }

    /// A site can point a name of its own at this machine, but not an address. The port is free, for tunnels.
    fn is_own(&self, authority: &str) -> bool {
        host_of(authority).is_some_and(|host| match host.trim_matches(['[', ']']).parse() {
            Ok(address) if is_loopback(address) || !self.on_loopback => true,
            _ => self.host_names.iter().any(|name| name.eq_ignore_ascii_case(&host)),
        })
    }
}

/// Grants whichever origin asks, so it belongs behind [`Access::check_host_and_origin`].
pub(super) fn cors() -> CorsLayer {
    CorsLayer::new()
        .allow_origin(AllowOrigin::mirror_request())
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([AUTHORIZATION, CONTENT_TYPE])
        .allow_private_network(true)
        .expose_headers([RETRY_AFTER, CACHE_HEADER])
        .max_age(Duration::from_secs(3600))
}

fn is_loopback(address: IpAddr) -> bool {
    address.to_canonical().is_loopback()
}

fn host_of(authority: &str) -> Option<String> {
    let authority: Authority = authority.parse().ok().filter(|_| !authority.contains('@'))?;
    Some(authority.host().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_goes_without_a_token() {
        let allowed = |address: &str| Access::new(address.parse().unwrap(), Vec::new(), None).is_ok();
        assert_eq!(["127.0.0.1", "127.8.0.1", "::1", "::ffff:127.0.0.1"].map(allowed), [true; 4]);
        assert_eq!(["0.0.0.0", "::", "192.0.2.1", "::ffff:192.0.2.1"].map(allowed), [false; 4]);
    }

    #[test]
    fn off_loopback_any_address_is_its_own_but_no_unlisted_name() {
        let access = Access::new([0, 0, 0, 0].into(), vec!["hone.test".into()], Some("token".into())).unwrap();
        let hosts = ["192.0.2.1:7468", "[2001:db8::1]", "hone.test", "other.test"];
        assert_eq!(hosts.map(|host| access.is_own(host)), [true, true, true, false]);
    }
}
