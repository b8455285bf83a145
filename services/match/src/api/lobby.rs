//! Finding a table and getting a seat.

use std::sync::Arc;

use ddz_proto::v1;
use ddz_wire::{Reason, Refusal, decode};
use uuid::Uuid;

use super::{Operations, Origin};
use crate::account::Caller;
use crate::cluster::Visit;
use crate::store::tables;
use crate::table::{Founding, History, Person, Settings};
use crate::{code, matchmaker, refusals};

/// A player with a checked token, as others see them.
#[derive(Clone)]
pub(super) struct Identity {
    pub caller: Caller,
    pub person: Arc<Person>,
}

/// Where a player wants to go. It has been checked as far as it can be without knowing who they are.
pub(super) enum Destination {
    /// A table to open, still without its people, and whether its founder starts ready.
    New(Founding, bool),
    Existing {
        place: Place,
        watch: bool,
    },
    QuickMatch {
        wait_for_ready: bool,
    },
    OwnSeat,
}

/// A table that a request names.
#[derive(Clone, Copy)]
pub(super) struct Place {
    table: Uuid,
    invited: bool,
}

/// A player at a table.
pub(super) struct Arrival {
    pub visit: Visit,
    pub seq: i64,
    pub seat: i32,
    pub table: v1::Table,
}

impl Place {
    pub fn with_id(table_id: &str) -> Result<Self, Refusal> {
        if table_id.is_empty() {
            return Err(Refusal::bad_field("table_id", "name a table", "请指定牌桌"));
        }
        Ok(Self { table: Uuid::try_parse(table_id).map_err(|_| refusals::table_not_found())?, invited: false })
    }

    pub fn visit(self, caller: Caller) -> Visit {
        Visit { table: self.table, caller, invited: self.invited }
    }
}

impl Destination {
    pub fn new_table(request: &v1::CreateTableRequest) -> Result<Self, Refusal> {
        let bots = decode::within("bots", request.bots, 0..=2).map_err(|refusal| refusal.because(Reason::BadOption))?;
        let founding = Founding {
            settings: Settings::from_options(&request.options.unwrap_or_default())?,
            public: request.public,
            matched: false,
            people: Vec::new(),
            bots: bots as usize,
        };
        Ok(Self::New(founding, bots == 2 && !request.wait_for_ready))
    }
}

impl Operations {
    pub(super) async fn identify(&self, caller: Caller) -> Result<Identity, Refusal> {
        Ok(Identity { person: Arc::new(self.accounts.person(caller.id).await?), caller })
    }

    /// The table with that code, that id, or both.
    pub(super) async fn place(
        &self,
        origin: &Origin,
        player: Option<Uuid>,
        table_id: &str,
        code: &str,
    ) -> Result<Place, Refusal> {
        if code.is_empty() {
            return Place::with_id(table_id);
        }
        let lookup = async {
            let Some(code) = code::parse(code) else { return Ok(None) };
            let table = tables::with_code(&self.shared.pool, &code).await?;
            Ok(table.filter(|&table| table_id.is_empty() || Uuid::try_parse(table_id) == Ok(table)))
        };
        let named = self.limits.guess_code(origin.address, player, lookup).await?;
        Ok(Place { table: named.ok_or_else(refusals::table_not_found)?, invited: true })
    }

    pub(super) async fn arrive(&self, who: &Identity, destination: Destination) -> Result<Arrival, Refusal> {
        match self.travel(who, destination).await {
            // Says where, so that the client can go back there.
            Err(refusal) if refusal.reason() == Reason::AlreadySeated => {
                Err(refusals::already_seated(tables::seating(&self.shared.pool, who.caller.id).await?))
            }
            arrival => arrival,
        }
    }

    async fn travel(&self, who: &Identity, destination: Destination) -> Result<Arrival, Refusal> {
        let own = |table| Place { table, invited: false };
        let (place, sit_as) = match destination {
            Destination::New(founding, ready) => {
                self.node.check_not_draining()?;
                let founding = Founding { people: vec![(who.person.clone(), ready)], ..founding };
                let state = self.node.term()?.open(founding).await?;
                let place = Place::with_id(state.table.as_ref().map_or("", |table| &table.table_id))?;
                return Ok(Arrival::new(place.visit(who.caller.clone()), state));
            }
            Destination::Existing { place, watch } => (place, (!watch).then(|| who.person.as_ref().into())),
            Destination::QuickMatch { wait_for_ready } => tokio::select! {
                table = matchmaker::wait_for_table(&self.shared, who.person.clone(), wait_for_ready) => (own(table?), None),
                () = self.node.draining() => return Err(refusals::handing_over()),
            },
            Destination::OwnSeat => {
                (own(tables::seating(&self.shared.pool, who.caller.id).await?.ok_or_else(refusals::not_seated)?), None)
            }
        };
        let visit = place.visit(who.caller.clone());
        let state = self.router.look(&visit, sit_as).await?;
        Ok(Arrival::new(visit, state))
    }

    pub(super) async fn list_tables(&self, request: &v1::ListTablesRequest) -> Result<v1::ListTablesResponse, Refusal> {
        let size = decode::page_size(request.page_size)?;
        let before = match request.page_token.as_str() {
            "" => Uuid::max(),
            token => Uuid::try_parse(token).map_err(|_| {
                let english = "give the next_page_token of the page before, or none";
                Refusal::bad_field("page_token", english, "请使用上一页的 next_page_token，或者留空")
            })?,
        };
        let rows = tables::lobby(&self.shared.pool, before, request.with_free_seat, size + 1).await?;
        let page = &rows[..rows.len().min(size as usize)];
        let summaries = page.iter().filter_map(|(_, log)| Some(History::decode(log).ok()?.table().summary()));
        Ok(v1::ListTablesResponse {
            tables: summaries.map(|table| v1::Table { last_result: None, ..table }).collect(),
            next_page_token: page
                .last()
                .filter(|_| rows.len() > page.len())
                .map_or_else(String::new, |(id, _)| id.to_string()),
        })
    }
}

impl Arrival {
    fn new(visit: Visit, state: v1::GetTableResponse) -> Self {
        let seat = state.view.map_or(0, |view| view.seat);
        Self { visit, seq: state.seq, seat, table: state.table.unwrap_or_default() }
    }
}
