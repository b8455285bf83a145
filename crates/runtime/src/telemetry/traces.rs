//! OpenTelemetry: exporting spans, and carrying a trace from one process to the next.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use http::{HeaderMap, HeaderName, HeaderValue};
use opentelemetry::{
    KeyValue,
    propagation::{Extractor, Injector, TextMapPropagator},
    trace::TracerProvider,
};
use opentelemetry_otlp::SpanExporter;
use opentelemetry_sdk::{
    Resource,
    propagation::TraceContextPropagator,
    trace::{Sampler, SdkTracerProvider},
};
use tracing::{Level, Span, Subscriber};
use tracing_opentelemetry::OpenTelemetrySpanExt;
use tracing_subscriber::{Layer, filter::Targets, registry::LookupSpan};

/// Spares every call the cost of tracing while nothing is exported.
static EXPORTING: AtomicBool = AtomicBool::new(false);

pub(super) fn provider(exporter: SpanExporter, service: &'static str, share: f64) -> SdkTracerProvider {
    let version = KeyValue::new("service.version", env!("CARGO_PKG_VERSION"));
    EXPORTING.store(true, Relaxed);
    SdkTracerProvider::builder()
        .with_batch_exporter(exporter)
        .with_sampler(Sampler::ParentBased(Box::new(Sampler::TraceIdRatioBased(share))))
        .with_resource(Resource::builder().with_service_name(service).with_attribute(version).build())
        .build()
}

/// Exports ddz's own spans down to DEBUG, whatever the log filter says.
pub(super) fn layer<S>(provider: &SdkTracerProvider) -> impl Layer<S> + use<S>
where
    S: Subscriber + for<'span> LookupSpan<'span>,
{
    let layer = tracing_opentelemetry::layer().with_tracer(provider.tracer("ddz")).with_threads(false);
    layer.with_filter(Targets::new().with_target("ddz", Level::DEBUG))
}

/// Makes the receiver's span a child of the current one.
pub(crate) fn inject_trace(headers: &mut HeaderMap) {
    if EXPORTING.load(Relaxed) {
        TraceContextPropagator::new().inject_context(&Span::current().context(), &mut Headers(headers));
    }
}

/// The span of one incoming call, which continues the trace in `caller`'s headers if they are given.
pub(crate) fn call_span(path: &str, caller: Option<&HeaderMap>) -> Span {
    if !EXPORTING.load(Relaxed) {
        return Span::none();
    }
    let name = path.trim_start_matches('/');
    let span = tracing::debug_span!(parent: None, "call", otel.name = name, otel.kind = "server", rpc.system = "grpc");
    if let Some(headers) = caller {
        let _ = span.set_parent(TraceContextPropagator::new().extract(&Headers(headers)));
    }
    span
}

struct Headers<H>(H);

impl Injector for Headers<&mut HeaderMap> {
    fn set(&mut self, key: &str, value: String) {
        if let (Ok(key), Ok(value)) = (HeaderName::try_from(key), HeaderValue::try_from(value)) {
            self.0.insert(key, value);
        }
    }
}

impl Extractor for Headers<&HeaderMap> {
    fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.to_str().ok()
    }

    fn keys(&self) -> Vec<&str> {
        self.0.keys().map(HeaderName::as_str).collect()
    }
}
