//! Spreading calls over every address of a name. Docker and Kubernetes balance only connections.

use std::{
    net::SocketAddr,
    sync::{
        Arc, Mutex, MutexGuard, Weak,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use futures_util::future::join_all;
use http::{Request, Response};
use tokio::{
    net::lookup_host,
    time::{sleep, timeout},
};
use tonic::{
    Code,
    body::Body,
    transport::{Channel, Endpoint, Error},
};
use tonic_health::pb::{HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient};
use tower::ServiceExt;

use super::endpoint;
use crate::lock;

const REFRESH: Duration = Duration::from_secs(2);
const PROBE_TIMEOUT: Duration = Duration::from_secs(2);

type Member = (SocketAddr, Channel);

pub(super) struct Balancer {
    healthy: Mutex<Vec<Member>>,
    turn: AtomicUsize,
    /// Goes to the name itself while no address is known to be healthy, so that a call can say why it failed.
    last_resort: Channel,
}

impl Balancer {
    /// Follows `name`, a `host:port`, for as long as the balancer lives.
    pub(super) fn start(name: String, last_resort: Channel) -> Arc<Self> {
        let balancer = Arc::new(Self::new(last_resort));
        tokio::spawn(follow(name, Arc::downgrade(&balancer)));
        balancer
    }

    fn new(last_resort: Channel) -> Self {
        Self { healthy: Mutex::default(), turn: AtomicUsize::new(0), last_resort }
    }

    pub(super) async fn call(&self, request: Request<Body>) -> Result<Response<Body>, Error> {
        let Some((address, channel)) = self.next() else {
            return self.last_resort.clone().oneshot(request).await;
        };
        channel.oneshot(request).await.inspect_err(|_| self.healthy().retain(|member| member.0 != address))
    }

    fn next(&self) -> Option<Member> {
        let healthy = self.healthy();
        Some(healthy[self.turn.fetch_add(1, Relaxed).checked_rem(healthy.len())?].clone())
    }

    /// Keeps those of `addresses` that answer a health check, on their old connections where there are any.
    async fn refresh(&self, addresses: impl Iterator<Item = SocketAddr>) {
        let known = self.healthy().clone();
        let probes = addresses.map(|address| {
            let channel = known.iter().find(|member| member.0 == address).map(|member| member.1.clone());
            async move { Some((address, timeout(PROBE_TIMEOUT, probe(address, channel)).await.ok()??)) }
        });
        let healthy = join_all(probes).await.into_iter().flatten().collect();
        *self.healthy() = healthy;
    }

    fn healthy(&self) -> MutexGuard<'_, Vec<Member>> {
        lock(&self.healthy)
    }
}

async fn follow(name: String, balancer: Weak<Balancer>) {
    while let Some(balancer) = balancer.upgrade() {
        let addresses: Vec<_> = match lookup_host(&name).await {
            Ok(addresses) => addresses.collect(),
            // The processes outlive an outage of DNS.
            Err(_) => balancer.healthy().iter().map(|member| member.0).collect(),
        };
        balancer.refresh(addresses.into_iter()).await;
        sleep(REFRESH).await;
    }
}

async fn probe(address: SocketAddr, channel: Option<Channel>) -> Option<Channel> {
    let channel = match channel {
        Some(channel) => channel,
        None => endpoint::configure(Endpoint::from_shared(format!("http://{address}")).ok()?).connect().await.ok()?,
    };
    let serving = match HealthClient::new(channel.clone()).check(HealthCheckRequest::default()).await {
        Ok(reply) => reply.into_inner().status() == ServingStatus::Serving,
        // An operator's own bot server may serve nothing but its one call.
        Err(status) => status.code() == Code::Unimplemented,
    };
    serving.then_some(channel)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use tonic::transport::{Server, server::TcpIncoming};
    use tonic_health::server::{HealthReporter, health_reporter};

    use super::*;

    fn server() -> (SocketAddr, HealthReporter) {
        let incoming = TcpIncoming::bind(([127, 0, 0, 1], 0).into()).unwrap();
        let address = incoming.local_addr().unwrap();
        let (reporter, service) = health_reporter();
        tokio::spawn(Server::builder().serve_with_incoming(service, incoming));
        (address, reporter)
    }

    #[tokio::test]
    async fn calls_reach_new_addresses_and_leave_draining_ones() {
        let (first, first_health) = server();
        let (second, _second_health) = server();
        let balancer = Balancer::new(Endpoint::from_shared(format!("http://{first}")).unwrap().connect_lazy());
        let reached = || (0..4).filter_map(|_| balancer.next()).map(|member| member.0).collect::<BTreeSet<_>>();

        balancer.refresh([first].into_iter()).await;
        assert_eq!(reached(), [first].into());
        balancer.refresh([first, second].into_iter()).await;
        assert_eq!(reached(), [first, second].into());
        first_health.set_service_status("", tonic_health::ServingStatus::NotServing).await;
        balancer.refresh([first, second].into_iter()).await;
        assert_eq!(reached(), [second].into());
    }
}
