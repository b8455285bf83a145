//! The admin port. It has no limits by address and no CORS, and its service checks the keys.

use http::{Method, Request, Response};
use hyper::body::Incoming;
use tonic::body::Body;
use tower::ServiceExt;

use super::{
    connect,
    connection::Port,
    gate::Gate,
    peer::Peer,
    protocol::{self, Protocol},
    routes::Routes,
};
use crate::{ClientAddress, Requester};

pub(super) struct AdminPort {
    gate: Gate,
    pages: axum::Router,
}

impl AdminPort {
    pub(super) fn new(routes: Routes, pages: axum::Router) -> Self {
        Self { gate: Gate::for_admin(routes), pages }
    }
}

impl Port for AdminPort {
    async fn answer(&self, request: Request<Incoming>, peer: &Peer) -> Response<Body> {
        let request = request.map(Body::new);
        if request.method() != Method::POST {
            let Ok(page) = self.pages.clone().oneshot(request).await;
            return page.map(Body::new);
        }
        let requester = Requester { address: ClientAddress(peer.address()), player: None };
        match Protocol::of(request.headers()) {
            Some(Protocol::Grpc) => self.gate.grpc(request, requester).await,
            Some(Protocol::Connect(format)) => connect::unary(&self.gate, request, requester, format).await,
            _ => protocol::unsupported(request.headers()),
        }
    }
}
