//! Accepting connections, and serving HTTP/1 or HTTP/2 on each until it is idle or the process stops.

use std::{convert::Infallible, pin::pin, sync::Arc, time::Duration};

use futures_util::future::BoxFuture;
use http::{Request, Response, header::CONTENT_TYPE};
use hyper::{body::Incoming, service::service_fn};
use hyper_util::{
    rt::{TokioExecutor, TokioIo, TokioTimer},
    server::conn::auto::Builder,
};
use socket2::{SockRef, TcpKeepalive};
use tokio::{
    net::{TcpListener, TcpStream},
    time::{sleep, timeout},
};
use tokio_util::{either::Either, sync::CancellationToken};
use tonic::body::Body;

use super::{
    config::Config,
    peer::{Connections, OpenCall, Peer},
    reply::Reply,
    shutdown::{CLOSING_GRACE, Shutdown},
    tls::Tls,
};
use crate::internal::endpoint::{SHARED_CONNECTION_WINDOW, STREAM_WINDOW};

/// A silent peer is pinged after this long, and dropped if it stays silent for as long again.
pub(super) const KEEPALIVE: Duration = Duration::from_secs(20);
const CLIENT_CONNECTION_WINDOW: u32 = 1 << 20;
/// A stream whose client does not read is asked for no more once this much waits.
const SEND_BUFFER: usize = 16 << 10;
const MAX_HEADER_BYTES: usize = 16 << 10;
const INTERNAL_IDLE: Duration = Duration::from_secs(600);

/// What answers the requests on a port.
pub(super) trait Port: Send + Sync + 'static {
    fn answer(&self, request: Request<Incoming>, peer: &Peer) -> impl Future<Output = Response<Body>> + Send;
}

pub(super) struct Acceptor<P> {
    port: P,
    tls: Option<Tls>,
    connections: Option<Connections>,
    /// For a connection that is one client's, and for one that carries many clients' calls.
    own_http: Builder<TokioExecutor>,
    shared_http: Builder<TokioExecutor>,
    idle: Duration,
}

impl<P: Port> Acceptor<P> {
    pub(super) fn public(config: &Config, port: P) -> anyhow::Result<Self> {
        let files = config.tls_cert.clone().zip(config.tls_key.clone());
        Ok(Self {
            port,
            tls: files.map(|(certificate, key)| Tls::load(certificate, key)).transpose()?,
            connections: Some(Connections::new(config)),
            own_http: http(Some(config.streams_per_connection)),
            shared_http: shared_http(Some(config.streams_per_connection)),
            idle: config.idle_timeout,
        })
    }

    pub(super) fn internal(port: P) -> Self {
        Self {
            port,
            tls: None,
            connections: None,
            own_http: http(None),
            shared_http: shared_http(None),
            idle: INTERNAL_IDLE,
        }
    }

    pub(super) fn spawn(self, listener: TcpListener, shutdown: &Shutdown) {
        let accepting = Arc::new(self).accept(listener, shutdown.clone());
        shutdown.tasks.spawn(shutdown.signal.clone().run_until_cancelled_owned(accepting));
    }

    async fn accept(self: Arc<Self>, listener: TcpListener, shutdown: Shutdown) {
        loop {
            let (stream, address) = match listener.accept().await {
                Ok((stream, address)) => (stream, address.ip().to_canonical()),
                Err(error) => {
                    // Out of files, most likely, so an immediate retry would spin.
                    tracing::warn!(%error, "cannot accept a connection");
                    sleep(Duration::from_millis(200)).await;
                    continue;
                }
            };
            let peer = match &self.connections {
                Some(connections) => connections.admit(address),
                None => Some(Peer::uncounted(address)),
            };
            if let Some(peer) = peer {
                // A token of its own, since each wake-up of the connection locks it.
                shutdown.tasks.spawn(self.clone().serve(stream, peer, shutdown.signal.child_token()));
            }
        }
    }

    async fn serve(self: Arc<Self>, stream: TcpStream, peer: Peer, stopping: CancellationToken) {
        let _ = stream.set_nodelay(true);
        // HTTP/1 has no pings.
        let _ = SockRef::from(&stream).set_tcp_keepalive(&TcpKeepalive::new().with_time(3 * KEEPALIVE));
        // Boxed, so that plain connections do not carry the room that TLS needs.
        let stream = match &self.tls {
            None => Either::Left(stream),
            Some(tls) => match Box::pin(tls.accept(stream)).await {
                Some(stream) => Either::Right(stream),
                None => return,
            },
        };

        let (acceptor, caller) = (self.clone(), peer.clone());
        let service = service_fn(move |request| acceptor.clone().call(request, caller.open_call()));
        let shared = self.connections.as_ref().is_none_or(|connections| connections.is_proxy(peer.address()));
        let http = if shared { &self.shared_http } else { &self.own_http };
        let mut connection = pin!(http.serve_connection_with_upgrades(TokioIo::new(stream), service));
        tokio::select! {
            biased;
            _ = &mut connection => return,
            () = stopping.cancelled() => {}
            () = peer.idle_for(self.idle) => {}
        }
        connection.as_mut().graceful_shutdown();
        let _ = timeout(CLOSING_GRACE, connection).await;
    }

    /// Boxed, so that a long stream does not keep the room that its first moment needed.
    fn call(
        self: Arc<Self>,
        request: Request<Incoming>,
        call: OpenCall,
    ) -> BoxFuture<'static, Result<Response<Reply>, Infallible>> {
        Box::pin(async move {
            let mut response = self.port.answer(request, call.peer()).await;
            // Indexing this one header would cost each HTTP/2 connection a compression table.
            if let Some(kind) = response.headers_mut().get_mut(CONTENT_TYPE) {
                kind.set_sensitive(true);
            }
            Ok(response.map(|body| Reply::new(body, call)))
        })
    }
}

fn http(max_streams: Option<u32>) -> Builder<TokioExecutor> {
    let mut http = Builder::new(TokioExecutor::new());
    http.http1().max_buf_size(4 * MAX_HEADER_BYTES);
    http.http2()
        .timer(TokioTimer::new())
        .keep_alive_interval(KEEPALIVE)
        .keep_alive_timeout(KEEPALIVE)
        .max_concurrent_streams(max_streams)
        .max_header_list_size(MAX_HEADER_BYTES as u32)
        .max_send_buf_size(SEND_BUFFER)
        .initial_stream_window_size(STREAM_WINDOW)
        .initial_connection_window_size(CLIENT_CONNECTION_WINDOW)
        .auto_date_header(false);
    http
}

fn shared_http(max_streams: Option<u32>) -> Builder<TokioExecutor> {
    let mut http = http(max_streams);
    // When a crowd leaves at once, its resets must not pass for an attack and close the connection of the rest.
    http.http2().initial_connection_window_size(SHARED_CONNECTION_WINDOW).max_pending_accept_reset_streams(10_000);
    http
}
