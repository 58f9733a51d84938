//! The real server on a free port of loopback, and a client that keeps its cookie.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use tempfile::{NamedTempFile, TempDir};
use ureq::http::{HeaderMap, Request};

pub const PASSWORD: &str = "correct horse";

pub struct Site {
    pub url: String,
    /// The path and query of the owner's link.
    pub invitation: String,
    pub folder: TempDir,
    pub server: Child,
    log: NamedTempFile,
}

pub struct Client {
    url: String,
    agent: ureq::Agent,
    pub cookie: Mutex<String>,
    csrf: Mutex<String>,
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
}

fn oddsmith(folder: &TempDir) -> Command {
    let other_build = std::env::var_os("ODDSMITH_PROGRAM");
    let mut command = Command::new(other_build.unwrap_or(env!("CARGO_BIN_EXE_oddsmith").into()));
    command.current_dir(folder.path()).env("ODDSMITH_DB", "store.db").stdout(Stdio::piped());
    command
}

pub fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let rest = text.split_once(start).unwrap_or_else(|| panic!("no {start} in {text}")).1;
    rest.split(end).next().unwrap()
}

pub fn encoded(text: &str) -> String {
    text.bytes().map(|byte| format!("%{byte:02X}")).collect()
}

impl Site {
    pub fn start(flags: &str) -> Self {
        Self::start_in(TempDir::new().unwrap(), flags)
    }

    /// Serves the `store.db` of a folder, whose owner has no password yet.
    pub fn start_in(folder: TempDir, flags: &str) -> Self {
        let log = NamedTempFile::new().unwrap();
        let mut server = oddsmith(&folder)
            .args(["serve", "--listen", "127.0.0.1:0"])
            .args(flags.split_whitespace())
            .stderr(log.reopen().unwrap())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
        let url = lines.next().unwrap().replace("Listening on ", "");
        let invitation = format!("/setup{}", lines.next().unwrap().split_once("/setup").unwrap().1);
        Self { url, invitation, folder, server, log }
    }

    /// What the server has written on standard error so far.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }

    /// Runs a command on the server's database.
    pub fn cli(&self, words: &[&str], input: &str) -> String {
        let mut child = oddsmith(&self.folder).args(words).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{words:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn visitor(&self) -> Client {
        let config =
            ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        let client = Client {
            url: self.url.clone(),
            agent: config.build().into(),
            cookie: Mutex::default(),
            csrf: Mutex::default(),
        };
        client.get("/login");
        client
    }

    fn enter(&self, path: &str, name: &str) -> Client {
        let client = self.visitor();
        let answer = client.post(path, &[("name", name), ("password", PASSWORD)]);
        assert_eq!(answer.status, 303, "{}", answer.body);
        client.get("/");
        client
    }

    pub fn sign_up(&self, name: &str) -> Client {
        self.enter("/signup", name)
    }

    pub fn log_in(&self, name: &str) -> Client {
        self.enter("/login", name)
    }

    pub fn owner(&self) -> Client {
        self.enter(&self.invitation, "")
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).unwrap();
        if std::thread::panicking() {
            let log = self.log();
            let failures = log.lines().filter(|line| !line.contains(" INFO "));
            failures.for_each(|line| eprintln!("{line}"));
        }
    }
}

impl Client {
    pub fn get(&self, path: &str) -> Answer {
        self.get_with(path, &[])
    }

    pub fn get_with(&self, path: &str, headers: &[(&str, &str)]) -> Answer {
        self.send("GET", path, headers, Vec::new())
    }

    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Answer {
        self.post_with(path, &[], fields)
    }

    /// A `csrf` among the fields wins over the right one.
    pub fn post_with(
        &self,
        path: &str,
        headers: &[(&str, &str)],
        fields: &[(&str, &str)],
    ) -> Answer {
        let form: String =
            fields.iter().map(|(key, value)| format!("{key}={}&", encoded(value))).collect();
        let body = format!("{form}csrf={}", self.csrf.lock().unwrap());
        self.send("POST", path, headers, body.into_bytes())
    }

    pub fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: Vec<u8>,
    ) -> Answer {
        let request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.url))
            .header("cookie", self.cookie.lock().unwrap().as_str());
        let request =
            headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let response = if ["GET", "HEAD"].contains(&method) {
            self.agent.run(request.body(()).unwrap())
        } else {
            self.agent.run(request.body(body).unwrap())
        };
        let (parts, mut body) = response.unwrap().into_parts();
        let answer = Answer {
            status: parts.status.as_u16(),
            headers: parts.headers,
            body: body.read_to_string().unwrap(),
        };
        if answer.header("set-cookie").starts_with("oddsmith=") {
            *self.cookie.lock().unwrap() = between(answer.header("set-cookie"), "", ";").to_owned();
        }
        if answer.body.contains("name=\"csrf\"") {
            *self.csrf.lock().unwrap() =
                between(&answer.body, "name=\"csrf\" value=\"", "\"").to_owned();
        }
        answer
    }

    /// Posts to the JSON API.
    pub fn call(&self, question: &str, body: &serde_json::Value) -> Answer {
        self.send("POST", &format!("/api/{question}"), &[], body.to_string().into_bytes())
    }

    pub fn is_logged_in(&self) -> bool {
        self.get("/decks").status == 200
    }
}

impl Answer {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}
