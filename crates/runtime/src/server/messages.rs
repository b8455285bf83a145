//! The messages in a request's body: their framing, their compression and the limit on their size.
//!
//! gRPC, gRPC-Web and Connect streams frame a message alike: a byte of flags, a four-byte length, then the message.

use std::io::Read;

use bytes::{BufMut, Bytes};
use ddz_wire::{Language, Reason, Refusal};
use flate2::bufread::{MultiGzDecoder, ZlibDecoder};
use futures_util::{Stream, TryStreamExt, stream::try_unfold};
use http::HeaderValue;
use http_body::Frame;
use http_body_util::{BodyExt, StreamBody};
use tonic::{Status, body::Body};

use super::errors;

/// The compressions that a request may use. Replies use none, since most are too short to gain.
pub(super) const ACCEPTED_ENCODINGS: HeaderValue = HeaderValue::from_static("gzip,deflate,identity");

const PREFIX_BYTES: usize = 5;
const PLAIN: u8 = 0;
const COMPRESSED: u8 = 1;

#[derive(Clone, Copy)]
enum Compression {
    Gzip,
    Deflate,
}

/// Reads one request's body.
pub(super) struct Reader {
    body: Body,
    /// What has arrived and is not yet read.
    chunk: Bytes,
    compression: Option<Compression>,
    /// Holds for a message both as it is sent and once it is inflated.
    limit: usize,
    language: Language,
}

impl Reader {
    /// `encoding` is the header in which the protocol names the compression.
    pub(super) fn new(
        body: Body,
        encoding: Option<&HeaderValue>,
        limit: usize,
        language: Language,
    ) -> Result<Self, Status> {
        let compression = match encoding.map(|name| name.as_bytes().to_ascii_lowercase()).as_deref() {
            None | Some(b"" | b"identity") => None,
            Some(b"gzip" | b"x-gzip") => Some(Compression::Gzip),
            Some(b"deflate") => Some(Compression::Deflate),
            Some(_) => {
                let english = "compress the request with gzip or deflate, or not at all";
                return Err(errors::unimplemented(english, "请用 gzip 或 deflate 压缩请求，或不压缩", language));
            }
        };
        Ok(Self { body, chunk: Bytes::new(), compression, limit, language })
    }

    /// The whole body as one message with no framing, which is how Connect sends a unary call.
    pub(super) async fn unframed(mut self) -> Result<Bytes, Status> {
        let message = self.take(self.limit + 1).await.map_err(|_| self.cut_short())?;
        self.check_size(message.len())?;
        if self.compression.is_some() && !message.is_empty() { self.inflate(&message) } else { Ok(message.into()) }
    }

    /// Each framed message in turn. Unless the call takes `many`, a second one is an error.
    pub(super) fn framed(self, many: bool) -> impl Stream<Item = Result<Bytes, Status>> + Send {
        try_unfold((self, true), move |(mut reader, expected)| async move {
            match reader.next_message().await? {
                Some(_) if !expected => Err(reader.malformed("this call takes one message", "该调用只接受一条消息")),
                message => Ok(message.map(|message| (message, (reader, many)))),
            }
        })
    }

    async fn next_message(&mut self) -> Result<Option<Bytes>, Status> {
        let (flags, length) = match self.take(PREFIX_BYTES).await?[..] {
            [] => return Ok(None),
            [flags, a, b, c, d] => (flags, u32::from_be_bytes([a, b, c, d]) as usize),
            _ => return Err(self.cut_short()),
        };
        if flags > COMPRESSED {
            let english = "put a byte of flags and a four-byte length before each message";
            return Err(self.malformed(english, "请在每条消息前加上一个标志字节和四字节的长度"));
        }
        self.check_size(length)?;
        match self.take(length).await? {
            message if message.len() < length => Err(self.cut_short()),
            message if flags == COMPRESSED && length > 0 => self.inflate(&message).map(Some),
            message => Ok(Some(message.into())),
        }
    }

    /// The next `count` bytes, or fewer if the body ends.
    async fn take(&mut self, count: usize) -> Result<Vec<u8>, Status> {
        let mut taken = Vec::new();
        loop {
            taken.put(self.chunk.split_to(self.chunk.len().min(count - taken.len())));
            if taken.len() == count {
                return Ok(taken);
            }
            let Some(frame) = self.body.frame().await else { return Ok(taken) };
            self.chunk = frame?.into_data().unwrap_or_default();
        }
    }

    fn inflate(&self, compressed: &[u8]) -> Result<Bytes, Status> {
        let inflater: Box<dyn Read> = match self.compression {
            Some(Compression::Gzip) => Box::new(MultiGzDecoder::new(compressed)),
            Some(Compression::Deflate) => Box::new(ZlibDecoder::new(compressed)),
            None => return Err(self.malformed("name the compression in a header", "请在请求头中注明压缩方式")),
        };
        let mut message = Vec::new();
        inflater.take(self.limit as u64 + 1).read_to_end(&mut message).map_err(|_| {
            self.malformed("the message is not compressed as its header says", "消息的压缩方式与请求头不符")
        })?;
        self.check_size(message.len()).map(|()| message.into())
    }

    fn check_size(&self, length: usize) -> Result<(), Status> {
        if length > self.limit { Err(errors::too_large(self.limit).status(self.language)) } else { Ok(()) }
    }

    fn cut_short(&self) -> Status {
        self.malformed("the request ends in the middle of a message", "请求在一条消息的中途结束")
    }

    fn malformed(&self, english: &str, chinese: &str) -> Status {
        Refusal::new(Reason::BadRequest, english, chinese).status(self.language)
    }
}

pub(super) fn frame(flags: u8, message: &[u8]) -> Bytes {
    [&[flags][..], &(message.len() as u32).to_be_bytes(), message].concat().into()
}

/// An uncompressed gRPC body.
pub(super) fn to_body(messages: impl Stream<Item = Result<Bytes, Status>> + Send + 'static) -> Body {
    Body::new(StreamBody::new(messages.map_ok(|message| Frame::data(frame(PLAIN, &message)))))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::write::GzEncoder;
    use futures_util::{FutureExt, stream};
    use tonic::Code;

    use super::*;

    const LIMIT: usize = 100;

    /// The lengths of the messages in `body`, which arrives in pieces of `piece` bytes.
    fn lengths(body: &[Bytes], piece: usize, many: bool) -> Result<Vec<usize>, Code> {
        let pieces = body.concat().chunks(piece).map(|data| Ok(Frame::data(Bytes::copy_from_slice(data)))).collect();
        let body = Body::new(StreamBody::new(stream::iter::<Vec<Result<_, Status>>>(pieces)));
        let reader = Reader::new(body, Some(&HeaderValue::from_static("gzip")), LIMIT, Language::English).unwrap();
        let read = reader.framed(many).map_ok(|message| message.len()).try_collect().now_or_never().unwrap();
        read.map_err(|status: Status| status.code())
    }

    fn plain(length: usize) -> Bytes {
        frame(PLAIN, &vec![7; length])
    }

    fn gzipped(length: usize) -> Bytes {
        let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(&vec![7; length]).unwrap();
        frame(COMPRESSED, &encoder.finish().unwrap())
    }

    #[test]
    fn the_limit_holds_after_inflating_however_the_body_is_cut() {
        for piece in [1, 2, 3, 5, 7, 64, 1000] {
            let read = |body: &[Bytes]| lengths(body, piece, true);
            assert_eq!(read(&[plain(LIMIT), plain(0), gzipped(LIMIT), gzipped(0)]), Ok(vec![LIMIT, 0, LIMIT, 0]));
            assert_eq!(read(&[plain(3), plain(LIMIT + 1).slice(..PREFIX_BYTES)]), Err(Code::ResourceExhausted));
            assert_eq!(read(&[plain(3), gzipped(LIMIT + 1)]), Err(Code::ResourceExhausted));
        }
    }

    #[test]
    fn a_malformed_body_is_the_clients_fault() {
        let bodies = [plain(3).slice(..2), plain(3).slice(..7), frame(COMPRESSED, b"33"), Bytes::from("{\"a\": 1}")];
        for body in bodies {
            assert_eq!(lengths(&[body], 4, true), Err(Code::InvalidArgument));
        }
        assert_eq!(lengths(&[plain(1)], 4, false), Ok(vec![1]));
        assert_eq!(lengths(&[plain(1), plain(1)], 4, false), Err(Code::InvalidArgument));
    }
}
