use ddz_proto::v1::{self, feed_result::Kind};
use ddz_stored::Unreadable;
use ddz_table::{FinishedGame, Millis};
use uuid::Uuid;

use crate::render;
use crate::store::feed::Row;

/// One entry of the feed.
pub(crate) struct Entry {
    pub id: Uuid,
    pub at: Millis,
    /// Release 1 did not store it.
    pub table: Option<Uuid>,
    /// The label of an arranged table, or else empty.
    pub label: String,
    pub what: What,
}

pub(crate) enum What {
    Settled(FinishedGame),
    /// `game` is there unless it has been deleted for its age.
    Voided {
        game_id: Uuid,
        game: Option<FinishedGame>,
        reason: String,
    },
    /// The operator closed the table.
    Closed {
        reason: String,
        game_abandoned: bool,
    },
}

impl Entry {
    pub fn read(row: &Row) -> Result<Self, Unreadable> {
        let game = row.record.as_deref().map(ddz_stored::read_game);
        let reason = row.reason.clone().unwrap_or_default();
        let what = match (row.kind.as_str(), game, row.voided_game) {
            ("settled", Some(game), _) => What::Settled(game?),
            ("voided", game, Some(game_id)) => What::Voided { game_id, game: game.and_then(Result::ok), reason },
            ("closed", ..) => What::Closed { reason, game_abandoned: row.game_abandoned == Some(true) },
            _ => return Err(Unreadable::Unknown("a kind of result")),
        };
        let at = if let What::Settled(game) = &what { game.result.at } else { row.stored_at as Millis };
        Ok(Self { id: row.id, at, table: row.table_id, label: row.label.clone().unwrap_or_default(), what })
    }

    /// The entry as `ListResults` and the webhook give it.
    pub fn show(&self) -> v1::FeedResult {
        let kind = match &self.what {
            What::Settled(game) => Kind::Settled(Box::new(render::settled(&game.result))),
            What::Voided { game_id, game, reason } => Kind::Voided(v1::GameVoided {
                game_id: game_id.to_string(),
                reason: reason.clone(),
                scores: game.as_ref().map(|game| render::score(&game.result).scores).unwrap_or_default(),
            }),
            &What::Closed { ref reason, game_abandoned } => {
                Kind::Closed(v1::TableClosed { reason: reason.clone(), game_abandoned })
            }
        };
        v1::FeedResult {
            id: self.id.to_string(),
            table_id: self.table.map(String::from).unwrap_or_default(),
            label: self.label.clone(),
            kind: Some(kind),
        }
    }
}
