//! Where the server is reached, and where a request comes from.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::header::COOKIE;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri};
use oddsmith_application::{Error, Result};

pub(super) struct Origin {
    address: SocketAddr,
    /// The public name, and whether it is served over HTTPS.
    public: Option<(Authority, bool)>,
}

pub(super) fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get_all(name).iter().next_back()?.to_str().ok()
}

pub(super) fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let all =
        headers.get_all(COOKIE).iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    all.filter_map(|pair| str::from_utf8(pair).ok())
        .find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
}

/// The address, if it is one of this site. A browser reads `//host` and `/\host` as another's.
pub(super) fn local(address: &str) -> Option<&str> {
    let is_plain = address.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    (is_plain && address.starts_with('/') && !address.starts_with("//")).then_some(address)
}

/// The page of this site that a request came from, or else the home page.
pub(super) fn came_from(headers: &HeaderMap) -> String {
    let referer = header(headers, "referer").and_then(|address| address.parse::<Uri>().ok());
    let page = referer.as_ref().and_then(Uri::path_and_query);
    page.and_then(|page| local(page.as_str())).unwrap_or("/").to_owned()
}

impl Origin {
    pub(super) fn new(address: SocketAddr, public_url: Option<&str>) -> Result<Self> {
        let parse = |text: &str| {
            let uri = text.parse::<Uri>().ok().filter(|uri| uri.path() == "/")?;
            let scheme = uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))?;
            Some((uri.authority()?.clone(), scheme == "https"))
        };
        let public = public_url.map(|text| {
            parse(text).ok_or_else(|| {
                Error::invalid(format!(
                    "a public URL has no path, as in https://club.example, unlike \"{text}\""
                ))
            })
        });
        Ok(Self { address, public: public.transpose()? })
    }

    pub(super) fn url(&self) -> String {
        match &self.public {
            Some((name, https)) => format!("http{}://{name}", if *https { "s" } else { "" }),
            None if self.address.ip().is_unspecified() => {
                format!("http://localhost:{}", self.address.port())
            }
            None => format!("http://{}", self.address),
        }
    }

    /// Refuses other names, which a hostile site can point at this machine. It cannot do so with a
    /// numeric address.
    pub(super) fn serves(&self, headers: &HeaderMap) -> bool {
        let Some(asked) = header(headers, "host").and_then(|host| host.parse::<Authority>().ok())
        else {
            return false;
        };
        let is = |name: &str| asked.host().eq_ignore_ascii_case(name);
        match asked.host().trim_matches(['[', ']']).parse::<IpAddr>() {
            _ if self.public.as_ref().is_some_and(|(name, _)| is(name.host())) => true,
            Ok(ip) => ip.is_loopback() || !self.address.ip().is_loopback(),
            Err(_) => is("localhost"),
        }
    }

    /// Whether the browser says that another site made the request.
    pub(super) fn is_foreign(&self, headers: &HeaderMap) -> bool {
        header(headers, "origin").is_some_and(|origin| {
            let host = origin.split_once("://").map(|(_, host)| host);
            host != header(headers, "host") && !origin.eq_ignore_ascii_case(&self.url())
        })
    }

    pub(super) fn is_https(&self, headers: &HeaderMap) -> bool {
        matches!(self.public, Some((_, true)))
            || header(headers, "x-forwarded-proto") == Some("https")
    }

    /// The client to throttle. Only a proxy on this machine is believed.
    pub(super) fn client(&self, peer: SocketAddr, headers: &HeaderMap) -> IpAddr {
        let forwarded = header(headers, "x-forwarded-for")
            .filter(|_| self.public.is_some() && peer.ip().to_canonical().is_loopback())
            .and_then(|list| list.rsplit(',').next()?.trim().parse().ok());
        network(forwarded.unwrap_or(peer.ip()))
    }
}

/// IPv6 counts by network, since one client has all the addresses of its low 64 bits.
pub(super) fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}
