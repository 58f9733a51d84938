//! `serve`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use oddsmith_adapters::web::{Server, Settings};
use oddsmith_application::library::Library;
use oddsmith_application::{Error, Result};
use tracing_subscriber::filter::LevelFilter;

use crate::library::LibraryOptions;
use crate::options::Common;
use crate::output::Verdict;
use crate::terminal;

#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith serve
  oddsmith serve --listen 127.0.0.1:8080 --public-url https://club.example --pictures pics")]
pub struct Serve {
    /// The address to listen on; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7420")]
    listen: String,
    /// The address that browsers use, if it is a name or a proxy stands in front
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
    /// A folder of card pictures, named as 89631139.jpg
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
    /// How much to log on standard error
    #[arg(long, value_name = "LEVEL", env = "ODDSMITH_LOG", default_value = "info")]
    log: Log,
}

#[derive(Clone, Copy, ValueEnum)]
enum Log {
    /// Nothing
    Off,
    /// The cause of each failure of the server
    Error,
    /// Also what it refused or cut short for want of room
    Warn,
    /// Also a line for each page and each call of the API
    Info,
    /// Also style sheets and scripts, changes of lane, and connections that broke
    Debug,
}

impl Log {
    fn start(self) -> Result<()> {
        let level = match self {
            Self::Off => LevelFilter::OFF,
            Self::Error => LevelFilter::ERROR,
            Self::Warn => LevelFilter::WARN,
            Self::Info => LevelFilter::INFO,
            Self::Debug => LevelFilter::DEBUG,
        };
        let lines = tracing_subscriber::fmt().with_max_level(level).with_target(false);
        // A log that can no longer be written is no reason to stop serving.
        let started = lines.with_writer(std::io::stderr).log_internal_errors(false).try_init();
        started.map_err(|error| Error::Unavailable(format!("cannot log: {error}")))
    }
}

impl Serve {
    pub fn run(self, common: &Common, options: &LibraryOptions) -> Result<Verdict> {
        options.use_no_account(common);
        if common.json || common.out.is_some() {
            common.pending.remark("--json and --out were not used, as a server has no result");
        }
        let mut settings = Settings::new(&self.listen);
        settings.public_url = self.public_url;
        settings.pictures = self.pictures;
        settings.content = common.content.clone();
        settings.encoding = common.encoding;
        settings.language = options.language()?;
        let server = Server::bind(Library::new(options.open(common)?), settings)?;
        terminal::to_stdout(|out| {
            writeln!(out, "Listening on http://{}", server.address())?;
            if let Some(link) = server.owner_link() {
                writeln!(out, "Set the password of owner, the administrator, once at {link}")?;
            }
            out.flush()
        })?;
        self.log.start()?;
        server.run().map(|()| Verdict::Yes)
    }
}
