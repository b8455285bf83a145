//! The public calls. `Play` and the unary calls are thin adapters over the same operations.

mod inbound;
mod join;
mod limits;
mod lobby;
mod play;
mod seated;
mod streams;
mod unary;

use std::sync::Arc;

use ddz_runtime::Secrets;
use ddz_wire::Refusal;
use tonic::{Request, Response, Status};

pub(crate) use self::limits::Limits;
use self::streams::OpenStreams;
use crate::account::{Accounts, Caller, Origin, Tokens, counted};
use crate::cluster::{Node, Router};
use crate::host::Shared;

/// `MatchService`.
#[derive(Clone)]
pub struct Api(Arc<Operations>);

struct Operations {
    node: Arc<Node>,
    shared: Arc<Shared>,
    router: Arc<Router>,
    tokens: Tokens,
    accounts: Accounts,
    streams: Arc<OpenStreams>,
    limits: Limits,
    move_seconds: metrics::Histogram,
}

impl Api {
    pub(crate) fn new(node: Arc<Node>, tokens: Tokens, secrets: Secrets, accounts: Accounts, limits: Limits) -> Self {
        let shared = node.shared.clone();
        Self(Arc::new(Operations {
            router: Arc::new(Router::new(node.clone(), secrets)),
            streams: Arc::new(OpenStreams::new(shared.config.max_streams_per_player)),
            move_seconds: metrics::histogram!("ddz_move_seconds"),
            node,
            tokens,
            accounts,
            limits,
            shared,
        }))
    }

    /// Answers a call that anyone may make.
    async fn answer<T, R>(
        &self,
        request: Request<T>,
        operation: impl AsyncFnOnce(&Origin, T) -> Result<R, Refusal>,
    ) -> Result<Response<R>, Status> {
        let origin = Origin::of(&request, &self.0.tokens);
        origin.reply(operation(&origin, request.into_inner()).await)
    }
}

impl Operations {
    /// The player who signed a call, which counts against their rate limit.
    fn caller(&self, origin: &Origin) -> Result<Caller, Refusal> {
        let caller = origin.caller()?;
        self.limits.request(origin.address, Some(caller.id))?;
        Ok(caller)
    }
}
