//! Ports that stay a test's own while its process is down.

use std::{
    fs::File,
    net::{Ipv4Addr, SocketAddr},
    ops::Range,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use tokio::net::TcpSocket;

/// Below the range from which the system picks, where another connection could take a port during a restart.
const RANGE: Range<u32> = 21_000..23_000;

/// A free loopback port, which no other test gets until this is dropped.
#[derive(Debug)]
pub struct Port {
    number: u16,
    _lock: File,
}

impl Port {
    /// Finds one.
    pub fn reserve() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let attempt = |_| {
            let turn = NEXT.fetch_add(1, Relaxed).wrapping_add(std::process::id().wrapping_mul(101));
            let number = (RANGE.start + turn % RANGE.len() as u32) as u16;
            let lock = File::create(crate::system::cache_folder().join(format!("port-{number}"))).ok()?;
            lock.try_lock().ok()?;
            // Bound but never listening, so that a child being spawned by another thread cannot hold it.
            let socket = TcpSocket::new_v4().ok()?;
            socket.set_reuseaddr(true).ok()?;
            socket.bind((Ipv4Addr::LOCALHOST, number).into()).ok()?;
            Some(Self { number, _lock: lock })
        };
        RANGE.into_iter().find_map(attempt).expect("a free port")
    }

    /// The port on 127.0.0.1.
    pub fn address(&self) -> SocketAddr {
        (Ipv4Addr::LOCALHOST, self.number).into()
    }
}
