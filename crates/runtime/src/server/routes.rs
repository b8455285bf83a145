//! The gRPC services of one port, by name.

use std::{
    collections::{BTreeMap, BTreeSet},
    convert::Infallible,
    time::Duration,
};

use ddz_wire::Language;
use http::{Request, Response};
use tokio::time::Instant;
use tonic::{Code, Status, body::Body, server::NamedService};
use tonic_health::{
    pb::health_server::HealthServer,
    server::{HealthReporter, HealthService},
};
use tower::{Service, ServiceExt, util::BoxCloneSyncService};
use tracing::Instrument;

use super::{
    deadline,
    errors::{code_name, no_such_call},
};
use crate::telemetry;

pub(super) const HEALTH: &str = "grpc.health.v1.Health";
const REFLECTION: [&str; 2] = ["grpc.reflection.v1.ServerReflection", "grpc.reflection.v1alpha.ServerReflection"];
/// Ends a call whose request never arrives, and leaves time for a quick match. A stream only has to begin within it.
const REPLY_TIMEOUT: Duration = Duration::from_secs(600);

/// A set of tonic servers.
#[derive(Default)]
pub struct Routes(BTreeMap<&'static str, GrpcServer>);

type GrpcServer = BoxCloneSyncService<Request<Body>, Response<Body>, Infallible>;

/// Which port a call came in on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Public,
    Internal,
    Admin,
}

impl Routes {
    /// Adds a generated `XServiceServer`.
    pub fn add<S>(&mut self, server: S)
    where
        S: Service<Request<Body>, Response = Response<Body>, Error = Infallible, Future: Send + 'static>,
        S: NamedService + Clone + Send + Sync + 'static,
    {
        self.0.insert(S::NAME, BoxCloneSyncService::new(server));
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys().copied()
    }

    /// Adds health, and reflection that lists just these services and those served `elsewhere` at the same address.
    pub(super) fn describe(mut self, health: &HealthReporter, elsewhere: &[String]) -> anyhow::Result<Self> {
        self.add(HealthServer::new(HealthService::from_health_reporter(health.clone())));
        let names: BTreeSet<_> = self.names().chain(REFLECTION).map(String::from).chain(elsewhere.to_vec()).collect();
        let reflection = || {
            let builder = tonic_reflection::server::Builder::configure()
                .register_encoded_file_descriptor_set(ddz_proto::DESCRIPTORS)
                .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
                .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
                .register_encoded_file_descriptor_set(tonic_reflection::pb::v1::FILE_DESCRIPTOR_SET)
                .register_encoded_file_descriptor_set(tonic_reflection::pb::v1alpha::FILE_DESCRIPTOR_SET);
            names.iter().fold(builder, |builder, name| builder.with_service_name(name))
        };
        self.add(reflection().build_v1()?);
        self.add(reflection().build_v1alpha()?);
        Ok(self)
    }

    pub(super) async fn call(&self, side: Side, request: Request<Body>) -> Response<Body> {
        let Some((&name, server)) = self.0.get_key_value(service_name(&request)) else {
            return no_such_call(Language::of(request.headers())).into_http();
        };
        // Outsiders do not get to choose which calls are traced.
        let caller = (side == Side::Internal).then(|| request.headers());
        let span =
            if name == HEALTH { tracing::Span::none() } else { telemetry::call_span(request.uri().path(), caller) };
        let response = call_in_time(server.clone(), request).instrument(span).await;

        let code =
            response.headers().get(Status::GRPC_STATUS).map_or(Code::Ok, |code| Code::from_bytes(code.as_bytes()));
        let port = match side {
            Side::Public => "public",
            Side::Internal => "internal",
            Side::Admin => "admin",
        };
        metrics::counter!("ddz_calls_total", "port" => port, "service" => name, "code" => code_name(code)).increment(1);
        response
    }
}

async fn call_in_time(server: GrpcServer, request: Request<Body>) -> Response<Body> {
    let asked = match deadline::timeout_of(request.headers()) {
        Ok(Some(Duration::ZERO)) => return deadline::exceeded(Duration::ZERO).into_http(),
        Ok(asked) => asked,
        Err(refusal) => return refusal.status(Language::of(request.headers())).into_http(),
    };
    let (began, to_begin) = (Instant::now(), asked.map_or(REPLY_TIMEOUT, |asked| asked.min(REPLY_TIMEOUT)));
    match (tokio::time::timeout(to_begin, server.oneshot(request)).await, asked) {
        (Ok(Ok(response)), Some(asked)) => response.map(|body| deadline::limit(body, asked, began.elapsed())),
        (Ok(Ok(response)), None) => response,
        (Err(_), _) => deadline::exceeded(to_begin).into_http(),
    }
}

pub(super) fn service_name<B>(request: &Request<B>) -> &str {
    request.uri().path().split('/').nth(1).unwrap_or_default()
}
