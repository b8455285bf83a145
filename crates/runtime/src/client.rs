//! Who is calling, as far as the limits care.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use http::HeaderMap;
use ipnet::IpNet;
use uuid::Uuid;

pub(crate) const FORWARDED_FOR: &str = "x-forwarded-for";

/// Who made a call. Every call on the public port carries one as an extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requester {
    /// Where the call came from.
    pub address: ClientAddress,
    /// The player whose valid token it carries.
    pub player: Option<Uuid>,
}

impl Requester {
    /// What a limit counts by: the player where there is one, since a whole school may share the address.
    pub fn key(self) -> u128 {
        self.player.map_or_else(|| self.address.network(), |player| player.as_u128())
    }
}

/// The peer's address, or the one that a trusted proxy gives. Every call on the public port carries one as an extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClientAddress(pub IpAddr);

impl ClientAddress {
    /// Walks `x-forwarded-for` back from `peer`, and stops at the first hop that is not one of `proxies`.
    /// Whatever stands left of that hop is the client's own claim.
    pub(crate) fn of(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> Self {
        let lines = headers.get_all(FORWARDED_FOR).iter().rev();
        let mut hops =
            lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b',')).map_while(parse_hop).peekable();
        let mut client = peer.to_canonical();
        // The clients of a local proxy that does not name them must not pass for loopback, which has no limits.
        if client.is_loopback() && is_among(client, proxies) && hops.peek().is_none() {
            return Self(Ipv4Addr::UNSPECIFIED.into());
        }
        while is_among(client, proxies)
            && let Some(hop) = hops.next()
        {
            client = hop.to_canonical();
        }
        Self(client)
    }

    pub(crate) fn is_loopback(self) -> bool {
        self.0.to_canonical().is_loopback()
    }

    /// What limits count by: an IPv4 address, or an IPv6 /64, since one subscriber holds all of that.
    pub fn network(self) -> u128 {
        match self.0.to_canonical() {
            IpAddr::V4(address) => address.to_ipv6_mapped().to_bits(),
            IpAddr::V6(address) => address.to_bits() >> 64 << 64,
        }
    }
}

pub(crate) fn is_among(address: IpAddr, networks: &[IpNet]) -> bool {
    networks.iter().any(|network| network.contains(&address))
}

fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    // Some load balancers append the port.
    hop.parse().ok().or_else(|| Some(hop.parse::<SocketAddr>().ok()?.ip()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(peer: &str, forwarded: &[&str]) -> String {
        let mut headers = HeaderMap::new();
        for line in forwarded {
            headers.append("x-forwarded-for", line.parse().unwrap());
        }
        ClientAddress::of(peer.parse().unwrap(), &headers, &["10.0.0.0/8".parse().unwrap()]).0.to_string()
    }

    #[test]
    fn only_trusted_proxies_are_believed() {
        assert_eq!(client("192.0.2.1", &["127.0.0.1"]), "192.0.2.1");
        assert_eq!(client("10.0.0.1", &["127.0.0.1, 192.0.2.1"]), "192.0.2.1");
        assert_eq!(client("::ffff:10.0.0.1", &["127.0.0.1", "192.0.2.1:443, 10.0.0.2"]), "192.0.2.1");
        assert_eq!(client("10.0.0.1", &["127.0.0.1, unknown"]), "10.0.0.1");
        assert_eq!(client("10.0.0.1", &[]), "10.0.0.1");
    }

    #[test]
    fn an_ipv6_subscriber_counts_as_one() {
        let network = |address: &str| ClientAddress(address.parse().unwrap()).network();
        assert_eq!(network("2001:db8::1"), network("2001:db8::ffff:2"));
        assert_ne!(network("2001:db8::1"), network("2001:db8:0:1::1"));
        assert_ne!(network("::ffff:192.0.2.1"), network("::ffff:192.0.2.2"));
    }
}
