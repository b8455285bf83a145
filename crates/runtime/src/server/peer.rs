//! Keeping count of connections, and of the calls open on each.

use std::{
    collections::{HashMap, hash_map::Entry},
    net::IpAddr,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    time::Duration,
};

use ipnet::IpNet;
use metrics::{Counter, Gauge};
use tokio::time::Instant;

use super::Config;
use crate::{ClientAddress, client::is_among, lock};

/// The connections of the public port.
pub(super) struct Census {
    per_address: u32,
    exempt_loopback: bool,
    proxies: Vec<IpNet>,
    open: Mutex<HashMap<u128, u32>>,
    connections: Gauge,
    turned_away: Counter,
}

impl Census {
    pub(super) fn new(config: &Config) -> Self {
        Self {
            per_address: config.connections_per_address,
            exempt_loopback: config.exempt_loopback(),
            proxies: config.trusted_proxies.clone(),
            open: Mutex::default(),
            connections: metrics::gauge!("ddz_connections"),
            turned_away: metrics::counter!("ddz_limited_total", "limit" => "connections-per-address"),
        }
    }

    pub(super) fn is_proxy(&self, address: IpAddr) -> bool {
        is_among(address, &self.proxies)
    }

    /// Counts a new connection, unless its address has too many.
    pub(super) fn admit(self: &Arc<Self>, address: IpAddr) -> Option<Peer> {
        let client = ClientAddress(address);
        let exempt = self.per_address == 0 || self.is_proxy(address) || self.exempt_loopback && client.is_loopback();
        let mut open = lock(&self.open);
        let count = open.entry(client.network()).or_default();
        if !exempt && *count >= self.per_address {
            self.turned_away.increment(1);
            return None;
        }
        *count += 1;
        self.connections.increment(1);
        Some(Peer::new(address, Some(self.clone())))
    }

    fn release(&self, address: IpAddr) {
        self.connections.decrement(1);
        let mut open = lock(&self.open);
        if let Entry::Occupied(mut count) = open.entry(ClientAddress(address).network()) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}

/// One connection. It counts against its address until the last clone is gone, which a WebSocket keeps.
#[derive(Clone)]
pub(super) struct Peer(Arc<Activity>);

struct Activity {
    address: IpAddr,
    census: Option<Arc<Census>>,
    open_calls: AtomicU32,
    last_call: Mutex<Instant>,
}

impl Peer {
    pub(super) fn new(address: IpAddr, census: Option<Arc<Census>>) -> Self {
        Self(Arc::new(Activity {
            address,
            census,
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
        if let Some(census) = &self.census {
            census.release(self.address);
        }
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
