//! The form of a file in a request.

use oddsmith_adapters::files::InputFile;
use serde_json::{Value, json};

use crate::support::assert_mentions;

#[track_caller]
fn assert_written_and_read_as(file: InputFile, form: Value) {
    assert_eq!(serde_json::to_value(&file).unwrap(), form);
    assert_eq!(serde_json::from_str::<InputFile>(&form.to_string()).unwrap(), file);
}

#[test]
fn utf8_is_text() {
    let form = json!({"name": "weapons.csv", "text": "name\r\nÉpée\n"});
    assert_written_and_read_as(InputFile::new("weapons.csv", "name\r\nÉpée\n"), form);
}

#[test]
fn any_other_encoding_is_bytes() {
    let form = json!({"name": "weapons.csv", "bytes": [255, 254, 65, 0]});
    assert_written_and_read_as(InputFile::new("weapons.csv", [0xFF, 0xFE, b'A', 0]), form);
}

#[test]
fn a_file_has_a_name_and_one_of_text_and_bytes_and_nothing_else() {
    for (form, cause) in [
        (json!({"name": "a.csv"}), "the file a.csv needs either `text` or `bytes`"),
        (json!({"name": "a.csv", "text": "", "bytes": []}), "needs either `text` or `bytes`"),
        (json!({"text": ""}), "missing field `name`"),
        (json!({"name": "a.csv", "text": "", "path": "b.csv"}), "unknown field `path`"),
    ] {
        assert_mentions(&serde_json::from_value::<InputFile>(form).unwrap_err().to_string(), cause);
    }
}
