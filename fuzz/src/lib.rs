//! What must hold for any input from outside. `scripts/fuzz` searches for an input that breaks it.

use ddz_proto::v1::{PlayRequest, PlayResponse, play_response::Response};
use ddz_rules::{Cards, Play, Ranks, Selection, is_pass};
use ddz_runtime::server::{Frame, PlayFrames};
use ddz_wire::{Language, Refusal};
use prost::Message;

/// Any text is read as cards of one deck or refused, and what is written out reads back the same.
pub fn cards(text: &str) {
    let selection = match text.parse::<Selection>() {
        Ok(selection) => selection,
        Err(error) => {
            let sentence = Refusal::from(error).to_string();
            return assert!(!sentence.contains(char::is_control), "a refusal repeats a control character");
        }
    };
    assert!(!is_pass(text), "the text is both cards and a pass");

    let ranks = selection.ranks();
    assert_eq!(ranks.to_string().parse::<Ranks>(), Ok(ranks));
    let cards = selection.pick_from(Cards::DECK).expect("one deck holds what was read");
    assert_eq!(cards.ranks(), ranks);
    assert_eq!(cards.to_string().parse::<Selection>().map(Selection::exact), Ok(Some(cards)));
    if let Ok(play) = Play::classify(ranks) {
        assert_eq!(play.ranks(), ranks);
    }
}

/// Any WebSocket message becomes a request that the match service can decode, or a refusal that can be sent back.
pub fn frames(payload: &[u8]) {
    for frame in [Frame::Text, Frame::Binary] {
        let mut frames = PlayFrames::default();
        match frames.read(frame(payload.to_vec().into()), Language::Chinese) {
            // One that does not decode would end the stream, where a refusal must not.
            Ok(request) => drop(PlayRequest::decode(request).expect("a request that was let through decodes")),
            Err(reply) => {
                let response = PlayResponse::decode(reply.clone()).expect("a refusal decodes").response;
                assert!(matches!(response, Some(Response::Refused(_))));
                frames.write(reply).expect("a refusal can be sent");
            }
        }
    }
}

/// Damaged bytes from the database are refused or shown, and never bring a replica down.
pub fn stored_log(bytes: &[u8]) {
    ddz_match_service::fuzz_stored_log(bytes);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries each seed of `target`, whole and cut short at every length.
    fn try_seeds(target: &str, check: impl Fn(&[u8])) {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(target);
        let seeds: Vec<_> =
            folder.read_dir().unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
        assert!(!seeds.is_empty(), "{target} has no seeds");
        seeds.iter().for_each(|seed| (0..=seed.len()).for_each(|length| check(&seed[..length])));
    }

    #[test]
    fn every_seed_passes() {
        try_seeds("cards", |bytes| cards(&String::from_utf8_lossy(bytes)));
        try_seeds("frames", frames);
        try_seeds("stored_log", stored_log);
    }
}
