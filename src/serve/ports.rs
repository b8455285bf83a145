//! The process's ports, and the addresses by which others reach them.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use anyhow::{Context, ensure};
use ddz_runtime::{database, server};
use tokio::net::TcpListener;

use super::args::{Args, Service, loopback};

pub fn open_public(args: &Args) -> anyhow::Result<TcpListener> {
    server::listen(args.listen.unwrap_or(args.service.default_public_address()), "--listen")
}

pub fn open_internal(args: &Args) -> anyhow::Result<TcpListener> {
    let open = |address| server::listen(address, "--internal-listen");
    match args.internal_listen {
        Some(address) => open(address),
        // A second replica on one machine finds the usual port taken.
        None => open(args.service.default_internal_address()).or_else(|_| open(loopback(0))),
    }
}

/// The admin port, which only the match service has.
pub fn open_admin(args: &Args) -> anyhow::Result<Option<TcpListener>> {
    let Some(address) = args.admin_listen.flatten().filter(|_| args.service.includes(Service::Match)) else {
        return Ok(None);
    };
    ensure!(
        args.matches.admin_key.as_ref().is_some_and(|key| !key.is_empty()),
        "--admin-listen needs DDZ_ADMIN_KEY, of at least 32 bytes; make one with `openssl rand -hex 32`"
    );
    server::listen(address, "--admin-listen").map(Some)
}

/// How this machine reaches a port that listens on `address`.
pub fn from_here(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    address
}

/// How other match replicas reach the internal port, which listens on `internal`.
pub fn advertised(args: &Args, internal: SocketAddr) -> anyhow::Result<String> {
    let host = match &args.advertise {
        Some(host) => host.clone(),
        None if !internal.ip().is_unspecified() => internal.ip().to_string(),
        None => match args.database_url.as_deref().and_then(address_facing) {
            Some(address) => address.to_string(),
            None => nix::unistd::gethostname()?.into_string().ok().context("set --advertise to this host's address")?,
        },
    };
    Ok(match host.parse::<IpAddr>() {
        Ok(address) => SocketAddr::new(address, internal.port()).to_string(),
        Err(_) if host.contains(':') => host,
        Err(_) => format!("{host}:{}", internal.port()),
    })
}

/// Our address on the network that leads to the database, which every replica is on.
fn address_facing(database_url: &str) -> Option<IpAddr> {
    let options = database::parse_url(database_url).ok()?;
    let database = (options.get_host(), options.get_port()).to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6)?;
    let any: IpAddr = if database.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    // Connecting a UDP socket only chooses a route, and sends nothing.
    let socket = UdpSocket::bind((any, 0)).ok()?;
    socket.connect(database).ok()?;
    Some(socket.local_addr().ok()?.ip()).filter(|address| !address.is_loopback())
}
