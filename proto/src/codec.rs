use std::marker::PhantomData;

use prost::Message;
use tonic::codec::{BufferSettings, Codec};
use tonic_prost::{ProstDecoder, ProstEncoder};

/// A move fits in this, and the buffers grow when they must.
const BUFFER_BYTES: usize = 64;
const FLUSH_AFTER_BYTES: usize = 8 * 1024;

/// The prost codec with small buffers: tonic's 8 KB each way is much of what an idle stream costs.
#[derive(Debug)]
pub struct SmallCodec<Out, In>(PhantomData<(Out, In)>);

impl<Out, In> Default for SmallCodec<Out, In> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<Out: Message + 'static, In: Message + Default + 'static> Codec for SmallCodec<Out, In> {
    type Encode = Out;
    type Decode = In;
    type Encoder = ProstEncoder<Out>;
    type Decoder = ProstDecoder<In>;

    fn encoder(&mut self) -> Self::Encoder {
        ProstEncoder::new(BufferSettings::new(BUFFER_BYTES, FLUSH_AFTER_BYTES))
    }

    fn decoder(&mut self) -> Self::Decoder {
        ProstDecoder::new(BufferSettings::new(BUFFER_BYTES, FLUSH_AFTER_BYTES))
    }
}
