//! Recovery codes. They are too long to guess, so a fast hash is enough to store them.

use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

/// Crockford's base 32, which has no I, L, O or U.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 20;

/// 100 random bits, such as `7K2QD-M9X4B-TT0RC-5HZ8W`.
pub(super) fn random_code() -> String {
    let letters = rand::random::<[u8; LENGTH]>().map(|byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()]));
    letters.chunks(5).map(String::from_iter).collect::<Vec<_>>().join("-")
}

/// The same for a code in any case or width, with any separators, and with letters misread for digits.
pub(super) fn hash(typed: &str) -> Vec<u8> {
    let letters = typed.nfkc().filter(char::is_ascii_alphanumeric).map(|c| match c.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    });
    Sha256::digest(letters.collect::<String>()).to_vec()
}
