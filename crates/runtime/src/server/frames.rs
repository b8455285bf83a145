//! The WebSocket's frames: one `Play` message each, as JSON text or binary protobuf.

use bytes::Bytes;
use ddz_proto::v1::{PlayResponse, play_response};
use ddz_wire::{Language, Refusal};
use prost::Message;
use prost_reflect::MessageDescriptor;
use serde_json::Value;
use tonic::Status;

use super::transcode::{self, Format};

pub(super) const PLAY: &str = "/doudizhu.v1.MatchService/Play";

/// The payload of one WebSocket message.
#[derive(Clone, Debug, PartialEq)]
pub enum Frame {
    /// A message in proto3 JSON.
    Text(Bytes),
    /// A message in protobuf.
    Binary(Bytes),
}

/// Translates the frames of one socket. It writes in the kind that it last read.
#[derive(Debug)]
pub struct PlayFrames {
    request: MessageDescriptor,
    response: MessageDescriptor,
    binary: bool,
}

impl Default for PlayFrames {
    fn default() -> Self {
        let play = transcode::method(PLAY).expect("the contracts have Play");
        Self { request: play.input(), response: play.output(), binary: false }
    }
}

impl PlayFrames {
    /// Turns a client's frame into an encoded `PlayRequest`, or else into the encoded `PlayResponse` that refuses it.
    pub fn read(&mut self, frame: Frame, language: Language) -> Result<Bytes, Bytes> {
        self.binary = matches!(frame, Frame::Binary(_));
        match frame {
            Frame::Text(json) => {
                Format::Json.read(&self.request, json.clone()).map_err(|bad| refused(&bad, request_id(&json), language))
            }
            Frame::Binary(protobuf) => {
                Format::Protobuf.read(&self.request, protobuf).map_err(|bad| refused(&bad, None, language))
            }
        }
    }

    /// Turns an encoded `PlayResponse` into a frame.
    pub fn write(&self, response: Bytes) -> Result<Frame, Status> {
        Ok(if self.binary {
            Frame::Binary(response)
        } else {
            Frame::Text(Format::Json.write(&self.response, response)?)
        })
    }
}

fn refused(refusal: &Refusal, request_id: Option<String>, language: Language) -> Bytes {
    let response = Some(play_response::Response::Refused(refusal.reply(language)));
    PlayResponse { request_id: request_id.unwrap_or_default(), response }.encode_to_vec().into()
}

fn request_id(json: &[u8]) -> Option<String> {
    let request: Value = serde_json::from_str(&encoding_rs::UTF_8.decode(json).0).ok()?;
    Some(request.get("requestId").or_else(|| request.get("request_id"))?.as_str()?.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal_of(text: &'static str) -> Value {
        let mut frames = PlayFrames::default();
        let reply = frames.read(Frame::Text(text.into()), Language::of(&http::HeaderMap::new())).unwrap_err();
        let Ok(Frame::Text(json)) = frames.write(reply) else { panic!("text is answered in text") };
        serde_json::from_slice(&json).unwrap()
    }

    #[test]
    fn an_unknown_field_is_refused_by_name_with_the_request_id() {
        let reply = refusal_of(r#"{"request_id": "7", "raedy": true}"#);
        assert_eq!(reply["refused"]["reason"], "BAD_REQUEST");
        assert!(reply["refused"]["message"].as_str().unwrap().contains("raedy"));
        assert_eq!(reply["requestId"], "7");
    }

    #[test]
    fn whatever_is_not_one_request_is_refused() {
        for text in ["", "null", "[]", "{} {}", r#"{"ready": true, "chat": "x"}"#, r#"{"requestId": {}}"#] {
            assert_eq!(refusal_of(text)["refused"]["reason"], "BAD_REQUEST", "{text}");
        }
    }
}
