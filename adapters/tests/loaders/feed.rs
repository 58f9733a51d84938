//! The download of cards over TLS, against a listener that the test opens on loopback.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::mpsc;
use std::time::Duration;

use oddsmith_adapters::Ygoprodeck;
use oddsmith_application::Error;
use oddsmith_application::library::CardFeed;

use crate::support::{assert_mentions, block_on};

const TIMEOUT: Duration = Duration::from_secs(20);
// From RFC 8446, sections 5.1 and 4.
const HANDSHAKE_RECORD: u8 = 22;
const TLS_MAJOR_VERSION: u8 = 3;
const CLIENT_HELLO: u8 = 1;

#[test]
fn an_https_address_starts_a_tls_handshake_and_reports_its_failure() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}/cards", listener.local_addr().unwrap());
    let (sender, received) = mpsc::channel();
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let mut start = [0; 6];
        stream.read_exact(&mut start).unwrap();
        sender.send(start).unwrap();
        stream.write_all(b"HTTP/1.1 400 This is not TLS\r\n\r\n").unwrap();
    });

    let error = block_on(Ygoprodeck::new(&url, TIMEOUT).fetch("en".to_owned())).unwrap_err();

    // A panic in the download also comes back as `Unavailable`, but with other words.
    assert!(matches!(error, Error::Unavailable(_)), "{error:?}");
    assert_mentions(&error.to_string(), &format!("cannot fetch {url}: "));
    let [record, major_version, _minor_version, _length, _, message] =
        received.recv_timeout(TIMEOUT).expect("nothing reached the listener");
    assert_eq!(record, HANDSHAKE_RECORD);
    assert_eq!(major_version, TLS_MAJOR_VERSION);
    assert_eq!(message, CLIENT_HELLO);
}
