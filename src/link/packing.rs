//! What both services do to fit bytes into an address: DEFLATE with no header, and Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use base64::engine::{GeneralPurpose, general_purpose::NO_PAD};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

/// The most bytes that a link may unpack to.
const LARGEST_CONTENT: usize = 1 << 20;

pub fn pack(content: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(content, 9))
}

pub fn unpack(packed: &str) -> Result<Vec<u8>, String> {
    decompress_to_vec_with_limit(&from_base64(packed)?, LARGEST_CONTENT).map_err(
        |error| match error.status {
            TINFLStatus::HasMoreOutput => {
                format!("it unpacks to more than the limit of {} MiB", LARGEST_CONTENT >> 20)
            }
            _ => DAMAGED.to_owned(),
        },
    )
}

pub const DAMAGED: &str = "it is cut short or damaged";

/// Reads any of the alphabets that the services have used. As in their pages, other characters
/// are skipped.
pub fn from_base64(text: &str) -> Result<Vec<u8>, String> {
    const LENIENT: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        NO_PAD.with_decode_allow_trailing_bits(true),
    );
    let digit = |byte: u8| match byte {
        b'+' | b'-' | b'@' => Some(b'+'),
        b'/' | b'_' => Some(b'/'),
        _ => byte.is_ascii_alphanumeric().then_some(byte),
    };
    let digits = percent_encoding::percent_decode_str(text).filter_map(digit);
    LENIENT.decode(Vec::from_iter(digits)).map_err(|_| DAMAGED.to_owned())
}
