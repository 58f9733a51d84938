//! The app behind nginx, with TLS on loopback and the configuration that the manual gives.
//!
//! These are ignored by default, as they need `nginx`, `openssl` and `curl`. curl checks the
//! certificate and keeps cookies by a browser's rules, and each player has an address of their own.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};
use std::time::Duration;

use crate::support::{Scratch, assert_mentions};
use crate::web_client::{PASSWORD, Site, between};

const HOST: &str = "club.example";

struct Club {
    site: Site,
    scratch: Scratch,
    port: u16,
    nginx: Child,
}

struct Player<'a> {
    club: &'a Club,
    address: &'a str,
}

impl Club {
    fn start() -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let site = Site::start(&format!("--public-url https://{HOST}:{port}"));
        let scratch = Scratch::new();
        let certify = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN={HOST} \
             -addext subjectAltName=DNS:{HOST} -keyout club.key -out club.crt"
        );
        let mut openssl = Command::new("openssl");
        let certified = openssl.args(certify.split(' ')).current_dir(scratch.path("")).output();
        assert!(certified.unwrap().status.success());

        let server = between(include_str!("../../docs/serving.md"), "```nginx\n", "```")
            .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
            .replace("/etc/ssl/", "")
            .replace("http://127.0.0.1:7420", &site.url);
        let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};\n"))
            .concat();
        let main = "daemon off; master_process off; pid nginx.pid; events {}";
        scratch.write("nginx.conf", format!("{main}\nhttp {{\n{folders}{server}}}"));
        // Debian keeps it where only an administrator's path looks.
        let path = format!("{}:/usr/sbin", std::env::var("PATH").unwrap());
        let mut nginx = Command::new("nginx");
        nginx
            .env("PATH", path)
            .args(["-e", "stderr", "-c", "nginx.conf", "-p"])
            .arg(scratch.path(""));

        let mut club = Self { site, scratch, port, nginx: nginx.spawn().unwrap() };
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            assert!(club.nginx.try_wait().unwrap().is_none(), "nginx did not start");
            std::thread::sleep(Duration::from_millis(20));
        }
        club
    }

    fn url(&self) -> String {
        format!("https://{HOST}:{}", self.port)
    }

    fn player<'a>(&'a self, address: &'a str) -> Player<'a> {
        Player { club: self, address }
    }
}

impl Drop for Club {
    fn drop(&mut self) {
        self.nginx.kill().and_then(|()| self.nginx.wait()).unwrap();
    }
}

impl Player<'_> {
    /// The headers and the body of the answer.
    fn curl(&self, url: &str, more: &[&str]) -> String {
        let jar = format!("{}.cookies", self.address);
        let app_port = self.club.site.url.rsplit(':').next().unwrap();
        let output = Command::new("curl")
            .args(["--disable", "--silent", "--show-error", "--include", "--noproxy", "*"])
            .args(["--cacert", "club.crt", "--interface", self.address])
            .args(["--resolve", &format!("{HOST}:{}:127.0.0.1", self.club.port)])
            .args(["--resolve", &format!("{HOST}:{app_port}:127.0.0.1")])
            .args(["--cookie", &jar, "--cookie-jar", &jar])
            .args(more)
            .arg(url)
            .current_dir(self.club.scratch.path(""))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn get(&self, path: &str) -> String {
        self.curl(&format!("{}{path}", self.club.url()), &[])
    }

    fn post(&self, path: &str, fields: &[(&str, &str)]) -> String {
        self.post_with(path, &format!("Origin: {}", self.club.url()), fields)
    }

    fn post_with(&self, path: &str, header: &str, fields: &[(&str, &str)]) -> String {
        let page = self.get("/signup");
        let csrf = ("csrf", between(&page, "name=\"csrf\" value=\"", "\""));
        let pairs: Vec<_> =
            fields.iter().chain([&csrf]).map(|(key, it)| format!("{key}={it}")).collect();
        let data = pairs.iter().flat_map(|pair| ["--data-urlencode", pair]);
        let more: Vec<&str> = data.chain(["--header", header]).collect();
        self.curl(&format!("{}{path}", self.club.url()), &more)
    }

    fn sign_up(&self, name: &str) -> String {
        self.post("/signup", &[("name", name), ("password", PASSWORD)])
    }
}

fn status(answer: &str) -> u16 {
    between(answer, " ", " ").parse().unwrap()
}

#[test]
#[ignore = "needs nginx"]
fn a_session_lives_in_a_cookie_that_travels_only_over_tls() {
    let club = Club::start();
    let ada = club.player("127.0.0.2");
    let entered = ada.sign_up("ada").to_lowercase();
    assert_eq!(status(&entered), 303);
    let cookie = between(&entered, "set-cookie: oddsmith=", "\r");
    assert_mentions(cookie, &["; secure", "; httponly", "; samesite=lax"]);
    assert!(!between(&entered, "location: ", "\r").contains("http:"));
    assert_eq!(status(&ada.get("/decks")), 200);

    let in_the_clear = format!("{}/decks", club.site.url.replace("127.0.0.1", HOST));
    assert_eq!(status(&ada.curl(&in_the_clear, &[])), 303);
    let from_elsewhere = ada.post_with("/logout", "Origin: https://other.example", &[]);
    assert_eq!([status(&from_elsewhere), status(&ada.get("/decks"))], [403, 200]);
    ada.post("/logout", &[]);
    assert_eq!(status(&ada.get("/decks")), 303);

    let rolled = ada.curl(&format!("{}/api/roll", club.url()), &["--data", r#"{"expression": 7}"#]);
    assert_mentions(&rolled, &["\"total\":7"]);
}

#[test]
#[ignore = "needs nginx"]
fn players_are_told_apart_by_the_address_that_the_proxy_saw() {
    let club = Club::start();
    let (ada, eve) = (club.player("127.0.0.2"), club.player("127.0.0.3"));
    ada.sign_up("ada");
    ada.post("/logout", &[]);
    let guess = |number: usize| {
        let claim = format!("X-Forwarded-For: 203.0.113.{number}");
        status(&eve.post_with("/login", &claim, &[("name", "ada"), ("password", "a wrong guess")]))
    };
    assert_eq!([1, 2, 3, 4, 5, 6].map(guess), [403, 403, 403, 403, 403, 429]);
    assert_eq!(status(&ada.post("/login", &[("name", "ada"), ("password", PASSWORD)])), 303);

    let log = club.site.log();
    assert_mentions(&log, &["client=127.0.0.3 method=POST path=/login}: answered status=429"]);
    assert!(!log.contains("203.0.113.") && !log.contains("client=127.0.0.1"), "{log}");
}

#[test]
#[ignore = "needs nginx"]
fn a_shared_link_has_the_public_address_and_works_until_it_is_withdrawn() {
    let club = Club::start();
    let (ada, stranger) = (club.player("127.0.0.2"), club.player("127.0.0.3"));
    ada.sign_up("ada");
    ada.post("/decks/import", &[("called", "Mages"), ("list", "2 Dark Magician")]);
    let share = |action| status(&ada.post("/deck/share", &[("deck", "Mages"), ("action", action)]));
    assert_eq!(share("share"), 303);

    let start = format!("{}/shared?link=", club.url());
    let token = between(&ada.get("/deck?deck=Mages"), &start, "\"").to_owned();
    let seen = stranger.curl(&format!("{start}{token}"), &[]);
    assert_eq!(status(&seen), 200);
    assert_mentions(&seen, &["Mages", "Dark Magician", "referrer-policy: same-origin"]);
    assert_eq!(status(&stranger.get("/deck?deck=Mages")), 303);

    assert_eq!(share("withdraw"), 303);
    assert_eq!(status(&stranger.curl(&format!("{start}{token}"), &[])), 404);
    let log = club.site.log();
    assert!(log.contains("path=/shared") && !log.contains(&token), "{log}");
}
