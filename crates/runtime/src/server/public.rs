//! The public port: telling the protocols apart, and deciding which sites' pages may call.

use std::{convert::Infallible, sync::Arc, time::Duration};

use ddz_wire::Language;
use http::{
    HeaderMap, HeaderName, HeaderValue, Method, Request, Response, StatusCode,
    header::{CONTENT_TYPE, HOST, ORIGIN},
};
use http_body_util::Full;
use hyper::body::Incoming;
use ipnet::IpNet;
use tonic::body::Body;
use tonic_web::GrpcWebLayer;
use tower::{Layer, ServiceExt, service_fn};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::{
    Config, Routes, Shutdown, connect, connection::Port, gate::Gate, peer::Peer, unread::Unread, websocket::Sockets,
};
use crate::ClientAddress;

pub(super) struct PublicPort {
    gate: Gate,
    unread: Arc<Unread>,
    sockets: Sockets,
    pages: axum::Router,
    proxies: Vec<IpNet>,
    origins: Vec<HeaderValue>,
    cors: CorsLayer,
}

impl PublicPort {
    pub(super) fn new(config: &Config, routes: Routes, pages: axum::Router, shutdown: &Shutdown) -> Self {
        let gate = Gate::new(config, routes);
        let origins = config.allowed_origins.clone();
        let allowed = origins.clone();
        let cors = CorsLayer::new()
            .allow_origin(AllowOrigin::predicate(move |origin, _| is_listed(origin, &allowed)))
            .allow_methods([Method::POST])
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers(["grpc-status", "grpc-message", "grpc-status-details-bin"].map(HeaderName::from_static))
            .max_age(Duration::from_secs(7200));
        Self {
            sockets: Sockets::new(gate.clone(), config.idle_timeout, shutdown.clone()),
            gate,
            unread: Unread::new(config),
            pages,
            proxies: config.trusted_proxies.clone(),
            origins,
            cors,
        }
    }

    /// Answers the calls that a page can make.
    async fn web_call(&self, request: Request<Incoming>, client: ClientAddress) -> Response<Body> {
        let adapters = service_fn(|request: Request<Incoming>| async move {
            if media_type(request.headers()).starts_with("application/grpc-web") {
                return GrpcWebLayer::new().layer(self.gate.clone()).oneshot(request).await;
            }
            Ok::<_, Infallible>(connect::answer(&self.gate, request, client).await)
        });
        let Ok(response) = self.cors.layer(adapters).oneshot(request).await;
        response
    }

    /// Browsers do not apply CORS to a WebSocket, so the server has to. Other clients send no origin.
    fn may_open_socket(&self, headers: &HeaderMap) -> bool {
        let Some(origin) = headers.get(ORIGIN) else { return true };
        let site = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
        let host = headers.get(HOST).and_then(|host| host.to_str().ok());
        site.zip(host).is_some_and(|((_, site), host)| site.eq_ignore_ascii_case(host))
            || is_listed(origin, &self.origins)
    }
}

impl Port for PublicPort {
    async fn answer(&self, mut request: Request<Incoming>, peer: &Peer) -> Response<Body> {
        let client = ClientAddress::of(peer.address(), request.headers(), &self.proxies);
        request.extensions_mut().insert(client);
        let (media_type, language) = (media_type(request.headers()), Language::of(request.headers()));
        if media_type == "application/grpc" || media_type.starts_with("application/grpc+") {
            self.unread.meter(self.gate.pass(request.map(Body::new)).await, client, language)
        } else if matches!(*request.method(), Method::POST | Method::OPTIONS) {
            self.unread.meter(Box::pin(self.web_call(request, client)).await, client, language)
        } else if request.uri().path() != "/ws" {
            let Ok(page) = Box::pin(self.pages.clone().oneshot(request)).await;
            page.map(Body::new)
        } else if self.may_open_socket(request.headers()) {
            Box::pin(self.sockets.open(request, client, peer)).await
        } else {
            let mut response =
                Response::new(Body::new(Full::from("This page's origin is not in --allowed-origins.\n")));
            *response.status_mut() = StatusCode::FORBIDDEN;
            response
        }
    }
}

fn is_listed(origin: &HeaderValue, allowed: &[HeaderValue]) -> bool {
    allowed.iter().any(|allowed| allowed == "*" || allowed == origin)
}

/// The content type without its parameters.
pub(super) fn media_type(headers: &HeaderMap) -> &str {
    let content_type = headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    content_type.split(';').next().unwrap_or_default().trim()
}
