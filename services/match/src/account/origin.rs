//! Who sent a request, and how to answer them.

use std::net::Ipv4Addr;

use ddz_runtime::ClientAddress;
use ddz_runtime::token::Caller;
use ddz_wire::{Language, Refusal};
use tonic::{Request, Response, Status};

use crate::refusals;
use crate::tokens::Tokens;

/// Where a request came from, and who signed it.
pub(crate) struct Origin {
    pub address: ClientAddress,
    pub language: Language,
    /// `None` without an `authorization` header.
    pub signature: Option<Result<Caller, Refusal>>,
}

impl Origin {
    pub fn of<T>(request: &Request<T>, tokens: &Tokens) -> Self {
        let signature = tokens.verify_header(request.metadata());
        let unknown = ClientAddress(Ipv4Addr::UNSPECIFIED.into());
        let address = request.extensions().get().copied().unwrap_or(unknown);
        Self { address, language: Language::of_request(request), signature }
    }

    /// The player who signed the request.
    pub fn caller(&self) -> Result<Caller, Refusal> {
        self.signature.clone().ok_or_else(refusals::no_token)?
    }

    /// The answer to a unary call. A refusal is counted, and put in the caller's language.
    pub fn reply<R>(&self, answer: Result<R, Refusal>) -> Result<Response<R>, Status> {
        answer.map(Response::new).map_err(|refusal| self.status(&refusal))
    }

    pub fn status(&self, refusal: &Refusal) -> Status {
        counted(refusal).status(self.language)
    }
}

pub(crate) fn counted(refusal: &Refusal) -> &Refusal {
    metrics::counter!("ddz_refusals_total", "reason" => refusal.reason().name()).increment(1);
    refusal
}
