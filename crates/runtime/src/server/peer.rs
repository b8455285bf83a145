//! Keeping count of connections, and of the calls open on each.

use std::{
    net::IpAddr,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    time::Duration,
};

use ipnet::IpNet;
use metrics::Gauge;
use tokio::time::Instant;

use super::{
    config::Config,
    quota::{Quota, Share},
    warnings::Warnings,
};
use crate::{ClientAddress, client::is_among, lock};

/// The connections of the public port.
pub(super) struct Connections {
    per_address: Arc<Quota>,
    proxies: Vec<IpNet>,
    open: Gauge,
    turned_away: Warnings,
}

impl Connections {
    pub(super) fn new(config: &Config) -> Self {
        Self {
            per_address: Quota::new(
                "connections-per-address",
                config.connections_per_address,
                config.exempt_loopback(),
            ),
            proxies: config.trusted_proxies.clone(),
            open: metrics::gauge!("ddz_connections"),
            turned_away: Warnings::default(),
        }
    }

    pub(super) fn is_proxy(&self, address: IpAddr) -> bool {
        is_among(address, &self.proxies)
    }

    /// Counts a new connection, unless its address has too many.
    pub(super) fn admit(&self, address: IpAddr) -> Option<Peer> {
        let client = ClientAddress(address);
        let mut share = None;
        if self.per_address.applies_to(client) && !self.is_proxy(address) {
            share = self.per_address.take(client.network(), 1);
            if share.is_none() {
                // The client hears nothing, so the operator must.
                let refusal = self.per_address.refuse("a connection was closed", "连接已关闭");
                if self.turned_away.is_due(client.network()) {
                    tracing::warn!(%address, "{refusal}");
                }
                return None;
            }
        }
        Some(Peer::new(address, self.open.clone(), share))
    }
}

/// One connection. It counts against its address until the last clone is gone, which a WebSocket keeps.
#[derive(Clone)]
pub(super) struct Peer(Arc<Activity>);

struct Activity {
    address: IpAddr,
    connections: Gauge,
    _share: Option<Share>,
    open_calls: AtomicU32,
    last_call: Mutex<Instant>,
}

impl Peer {
    pub(super) fn uncounted(address: IpAddr) -> Self {
        Self::new(address, Gauge::noop(), None)
    }

    fn new(address: IpAddr, connections: Gauge, share: Option<Share>) -> Self {
        connections.increment(1);
        Self(Arc::new(Activity {
            address,
            connections,
            _share: share,
            open_calls: AtomicU32::new(0),
            last_call: Mutex::new(Instant::now()),
        }))
    }

    pub(super) fn address(&self) -> IpAddr {
        self.0.address
    }

    pub(super) fn open_call(&self) -> OpenCall {
        self.0.open_calls.fetch_add(1, Relaxed);
        OpenCall(self.clone())
    }

    /// Finishes once no call has been open for `limit`.
    pub(super) async fn idle_for(&self, limit: Duration) {
        loop {
            let since = match self.0.open_calls.load(Relaxed) {
                0 => *lock(&self.0.last_call),
                _ => Instant::now(),
            };
            if since.elapsed() >= limit {
                return;
            }
            tokio::time::sleep_until(since + limit).await;
        }
    }
}

impl Drop for Activity {
    fn drop(&mut self) {
        self.connections.decrement(1);
    }
}

/// Keeps its connection from being idle.
pub(super) struct OpenCall(Peer);

impl OpenCall {
    pub(super) fn peer(&self) -> &Peer {
        &self.0
    }
}

impl Drop for OpenCall {
    fn drop(&mut self) {
        let Peer(activity) = &self.0;
        *lock(&activity.last_call) = Instant::now();
        activity.open_calls.fetch_sub(1, Relaxed);
    }
}
