//! Turning the bytes of a file or a mail into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// Decodes by the byte-order mark, else by a mail's `charset`, else as `chardetng` detects.
pub fn decode(bytes: &[u8], charset: Option<&str>) -> String {
    // Mail programs put these two labels on text in either encoding.
    let labelled = charset
        .and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()))
        .filter(|&encoding| encoding != UTF_8 && encoding != WINDOWS_1252);
    let encoding = labelled.unwrap_or_else(|| detect(bytes));
    encoding.decode(bytes).0.into_owned()
}

/// chardetng is slow, so it is shown only what surrounds the first byte that is not UTF-8.
fn detect(bytes: &[u8]) -> &'static Encoding {
    const AROUND: usize = 16 << 10;
    let Err(error) = str::from_utf8(bytes) else {
        return UTF_8;
    };
    let at = error.valid_up_to();
    let end = bytes.len().min(at + AROUND);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[at.saturating_sub(AROUND)..end], end == bytes.len());
    // Without a western domain as a hint, a lone `ã` is taken for the `ă` of windows-1250.
    detector.guess(Some(b"uk"), Utf8Detection::Deny)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_accent_or_curly_quote_is_enough_in_every_encoding() {
        for letter in "àãçëïñøßþœšÉÑ’“–…°£½\u{a0}".chars() {
            for text in [format!("{letter}rin: +1"), format!("Ship: Mar{letter}n\n")] {
                assert_eq!(decode(text.as_bytes(), None), text);
                let marked = format!("\u{feff}{text}");
                assert_eq!(decode(marked.as_bytes(), None), text);
                for order in [u16::to_le_bytes, u16::to_be_bytes] {
                    let bytes: Vec<u8> = marked.encode_utf16().flat_map(order).collect();
                    assert_eq!(decode(&bytes, None), text);
                }
                assert_eq!(decode(&WINDOWS_1252.encode(&text).0, None), text);
            }
        }
    }

    #[test]
    fn a_wrong_label_still_reads() {
        assert_eq!(decode("Zoë".as_bytes(), Some("iso-8859-1")), "Zoë");
        assert_eq!(decode(b"Zo\xeb", Some("utf-8")), "Zoë");
    }
}
