//! Which sites' pages may call the API and open the WebSocket.

use std::{sync::Arc, time::Duration};

use ddz_wire::{Reason, Refusal};
use http::{
    HeaderName, HeaderValue, Method, Request, Uri,
    header::{HOST, ORIGIN},
};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::warnings::Warnings;

/// How much of a client's header is quoted.
const QUOTED_CHARS: usize = 200;
const EXPOSED_HEADERS: [&str; 3] = ["grpc-status", "grpc-message", "grpc-status-details-bin"];

pub(super) struct Origins {
    allowed: Arc<[String]>,
    refused: Warnings,
}

impl Origins {
    pub(super) fn new(allowed: &[String]) -> Self {
        Self { allowed: allowed.into(), refused: Warnings::default() }
    }

    pub(super) fn cors(&self) -> CorsLayer {
        let allowed = self.allowed.clone();
        CorsLayer::new()
            .allow_origin(AllowOrigin::predicate(move |origin, _| is_listed(&normalise(&text(origin)), &allowed)))
            .allow_methods([Method::POST])
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers(EXPOSED_HEADERS.map(HeaderName::from_static))
            .max_age(Duration::from_secs(7200))
    }

    /// Refuses a page of a site that is neither this one nor listed, and logs it. Only browsers send an origin.
    pub(super) fn check<B>(&self, request: &Request<B>) -> Result<(), Refusal> {
        let Some(origin) = request.headers().get(ORIGIN) else { return Ok(()) };
        let origin = normalise(&text(origin));
        let header = |name| request.headers().get(name).map(text);
        // HTTP/2 has the host in the URI.
        let host = header(HOST.as_str()).or_else(|| Some(request.uri().authority()?.to_string())).unwrap_or_default();
        // A page cannot forge this header: it cannot set any on a WebSocket.
        let forwarded = header("x-forwarded-host").unwrap_or_default();
        let is_own = |host: &str| {
            origin
                .split_once("://")
                .is_some_and(|(scheme, _)| normalise(&format!("{scheme}://{}", host.trim())) == origin)
        };
        if is_own(&host) || forwarded.split_terminator(',').any(is_own) || is_listed(&origin, &self.allowed) {
            return Ok(());
        }

        let (origin, host) = (quoted(&origin), quoted(&host));
        let english = format!(
            "pages of {origin} may not connect to {host}; start the server with --allowed-origins {origin}, \
             or have its proxy pass on the Host header with the port"
        );
        if self.refused.is_due(&origin) {
            tracing::warn!(origin, host, "{english}");
        }
        let chinese = format!(
            "{origin} 的页面不能连接 {host}；请用 --allowed-origins {origin} 启动服务器，或让代理原样转发 Host 请求头（含端口）"
        );
        Err(Refusal::new(Reason::Closed, english, chinese).with("origin", origin))
    }
}

/// Reads one value of `--allowed-origins`. An empty one, as from a blank variable, matches no page.
pub(super) fn parse(text: &str) -> Result<String, &'static str> {
    let origin = normalise(text);
    let is_bare = |uri: Uri| uri.scheme().is_some() && uri.path_and_query().is_some_and(|rest| rest == "/");
    // Pages inside apps send `null` or `file://`.
    if matches!(&*origin, "" | "*" | "null" | "file://") || origin.parse().is_ok_and(is_bare) {
        return Ok(origin);
    }
    Err("expected an origin such as https://example.com, or *")
}

/// Puts an origin in the form that browsers send: lower case, and with no final slash or default port.
fn normalise(origin: &str) -> String {
    let origin = origin.trim().to_ascii_lowercase();
    let Some((scheme, host)) = origin.split_once("://") else { return origin };
    let host = host.trim_end_matches('/');
    let without_port = match scheme {
        "http" => host.strip_suffix(":80"),
        "https" => host.strip_suffix(":443"),
        _ => None,
    };
    format!("{scheme}://{}", without_port.unwrap_or(host))
}

fn is_listed(origin: &str, allowed: &[String]) -> bool {
    allowed.iter().any(|allowed| allowed == "*" || allowed == origin && !origin.is_empty())
}

fn text(header: &HeaderValue) -> String {
    String::from_utf8_lossy(header.as_bytes()).into()
}

fn quoted(text: &str) -> String {
    text.chars().take(QUOTED_CHARS).flat_map(char::escape_default).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(flag: &str, origin: &str, headers: &[(&str, &str)]) -> bool {
        let request = Request::get("/ws").header(ORIGIN, origin);
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        Origins::new(&[parse(flag).unwrap()]).check(&request.body(()).unwrap()).is_ok()
    }

    #[test]
    fn a_page_of_this_site_is_known_however_a_proxy_spells_the_host() {
        let site = "https://example.com";
        assert!(admits("", site, &[("host", "Example.com:443")]));
        assert!(admits("", site, &[("host", "127.0.0.1:50051"), ("x-forwarded-host", "example.com, inner")]));
        for host in ["example.com:8443", "example.com:80", "example.com.net", ""] {
            assert!(!admits("", site, &[("host", host)]), "{host}");
        }
        assert!(!admits("", "https://example.com:8443", &[("host", "example.com")]));
    }

    #[test]
    fn the_flag_admits_any_origin_that_a_refusal_names() {
        for origin in ["weapp://wechat-game-runtime", "capacitor://localhost", "file://", "null", "http://[::1]:81"] {
            let host = [("host", "example.com")];
            assert!(admits(origin, origin, &host) && !admits("https://other.example", origin, &host), "{origin}");
        }
        assert!(admits(" HTTPS://Example.com:443/ ", "https://example.com", &[]));
        assert!(parse("example.com").is_err() && parse("https://example.com/page").is_err());
    }
}
