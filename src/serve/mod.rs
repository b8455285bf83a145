//! `ddz serve`: a process's life from its first port to its last flush.

mod args;
mod ports;
#[cfg(test)]
mod reference;
mod services;
mod storage;

use std::{
    io::{self, Write},
    net::SocketAddr,
    time::Duration,
};

use ddz_runtime::{
    DataDir,
    server::{self, Server},
    telemetry::Telemetry,
};
use tokio::{
    signal::unix::{Signal, SignalKind, signal},
    time::{interval, sleep},
};

pub use self::args::Args;
use self::{args::Service, storage::Storage};

const READINESS_PERIOD: Duration = Duration::from_millis(200);

pub async fn run(args: Args) -> anyhow::Result<()> {
    let telemetry = Telemetry::start(&args.telemetry, args.service.process_name())?;
    server::raise_open_file_limit();
    // The ports come first, since a taken one is the commonest mistake and the quickest to find.
    let (public_port, internal_port) = (ports::open_public(&args)?, ports::open_internal(&args)?);
    let (public, internal) = (public_port.local_addr()?, internal_port.local_addr()?);
    let admin_port = ports::open_admin(&args)?;
    let admin = admin_port.as_ref().map(|port| port.local_addr()).transpose()?.map(tracing::field::display);
    let mut storage = Storage::open(&args).await?;

    let mut stop = StopSignals::new()?;
    let (services, running) = services::start(&args, &storage, internal).await?;
    let server =
        Server::start(&args.server, &storage.secrets, public_port, internal_port, admin_port, services).await?;
    let mut ready = running.is_ready();
    server.set_ready(ready).await;
    tracing::info!(service = args.service.process_name(), %public, %internal, admin, "listening");
    if let Some(folder) = storage.data_dir().filter(|_| args.service == Service::All) {
        welcome(ports::from_here(public), args.server.uses_tls(), folder);
    }

    let mut checks = interval(READINESS_PERIOD);
    let outcome = loop {
        tokio::select! {
            () = stop.next() => break Ok(()),
            _ = checks.tick() => {}
        }
        if let Err(error) = storage.supervise() {
            break Err(error);
        }
        if running.is_ready() != ready {
            ready = !ready;
            tracing::info!(ready, "readiness changed");
            server.set_ready(ready).await;
        }
    };

    tracing::info!("stopping");
    server.set_ready(false).await;
    let wind_down = async {
        sleep(args.drain_delay).await;
        running.drain().await;
        server.stop().await;
    };
    tokio::select! {
        () = wind_down => {}
        () = stop.next() => tracing::warn!("stopping at once"),
    }
    tokio::join!(storage.close(), telemetry.flush());
    outcome
}

struct StopSignals {
    terminate: Signal,
    interrupt: Signal,
}

impl StopSignals {
    fn new() -> io::Result<Self> {
        Ok(Self { terminate: signal(SignalKind::terminate())?, interrupt: signal(SignalKind::interrupt())? })
    }

    async fn next(&mut self) {
        tokio::select! {
            _ = self.terminate.recv() => {}
            _ = self.interrupt.recv() => {}
        }
    }
}

fn welcome(address: SocketAddr, tls: bool, folder: &DataDir) {
    let (scheme, plaintext) = if tls { ("https", "") } else { ("http", " -plaintext") };
    let usual = address == Service::All.default_public_address() && !tls;
    let server = if usual { String::new() } else { format!(" --server {scheme}://{address}") };
    let folder = folder.path().display();
    let program = std::env::args_os().next().unwrap_or("ddz".into());
    let program = program.display();
    // Nobody may be reading, which is no reason to stop serving.
    let _ = writeln!(
        io::stdout(),
        "
Dou Dizhu is ready. Try one of these:

  In a browser    {scheme}://{address}
  In a terminal   {program} play{server}
  With grpcurl    grpcurl{plaintext} {address} list

Games and scores are kept in {folder}. Ctrl-C stops the server.
"
    );
}
