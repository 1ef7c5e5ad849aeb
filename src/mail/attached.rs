//! Reading back the files that were attached to a composed message.

use mail_parser::MessageParser;

/// The contents of a message's attachments, in order.
pub fn attachments(raw: &[u8]) -> Vec<Vec<u8>> {
    let message = MessageParser::default().parse(raw);
    let parts = message.iter().flat_map(|message| message.attachments());
    parts.map(|part| part.contents().to_vec()).collect()
}
