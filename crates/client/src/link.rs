//! Links to the web client's pages, as people paste them.

use crate::text::plain;

/// The page that a link leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    /// A seat at a table.
    Table,
    /// A table, as a spectator.
    Watch,
    /// A finished game.
    Replay,
}

/// A link such as `https://example.com/#/table/K7QM2P`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The server's address, unless the link starts at its `#`.
    pub server: Option<String>,
    /// The page.
    pub kind: LinkKind,
    /// The table's code or the game's id.
    pub id: String,
}

impl Link {
    /// The link in `text`, whatever words or brackets surround it and whatever query a chat app has added.
    pub fn find(text: &str) -> Option<Self> {
        let text = plain(text);
        let kinds = [("#/table/", LinkKind::Table), ("#/watch/", LinkKind::Watch), ("#/replay/", LinkKind::Replay)];
        let ((before, after), kind) =
            kinds.into_iter().find_map(|(route, kind)| Some((text.split_once(route)?, kind)))?;
        let id = after.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').next().filter(|id| !id.is_empty())?;
        Some(Self { server: origin(before), kind, id: id.to_owned() })
    }
}

/// The scheme, host and port of the address that `text` ends with.
fn origin(text: &str) -> Option<String> {
    let lower = text.to_ascii_lowercase();
    let word = lower.rsplit(char::is_whitespace).next()?;
    let mut schemes = ["http://", "https://"].into_iter();
    let (scheme, rest) = match schemes.find_map(|scheme| Some((scheme, word.rsplit_once(scheme)?.1))) {
        Some(found) => found,
        None => {
            ("http://", word.rsplit(|c: char| !c.is_ascii()).next()?.trim_start_matches(['<', '(', '"', '\'', ':']))
        }
    };
    let host = rest.split(['/', '?']).next().filter(|host| !host.is_empty())?;
    Some(format!("{scheme}{host}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_found_however_it_was_pasted() {
        let cases = [
            ("http://example.com/#/table/K7QM2P", Some("http://example.com")),
            ("http://example.com/#/table/K7QM2P 快来", Some("http://example.com")),
            ("快来：https://example.com:8443/#/table/K7QM2P。", Some("https://example.com:8443")),
            ("join me <HTTP://Example.com/?from=chat#/table/K7QM2P?x=1>", Some("http://example.com")),
            ("[here](http://[::1]:50051/index.html#/table/K7QM2P/)", Some("http://[::1]:50051")),
            ("\u{feff}http://example.com#/table/K7Q\u{200b}M2P\r\n", Some("http://example.com")),
            ("地址：192.168.1.5:50051/#/table/Ｋ７ＱＭ２Ｐ", Some("http://192.168.1.5:50051")),
            ("go to #/table/K7QM2P", None),
        ];
        for (text, server) in cases {
            let expected = Link { server: server.map(str::to_owned), kind: LinkKind::Table, id: "K7QM2P".into() };
            assert_eq!(Link::find(text), Some(expected), "{text}");
        }
        for text in ["K7QM2P", "http://example.com/#/table/", "http://example.com/#/leaderboard", "games/replay/1"] {
            assert_eq!(Link::find(text), None, "{text}");
        }
    }
}
