//! The `oddsmith` command: it turns flags into requests, and prints what they give.

mod advice;
mod content;
mod library;
mod options;
mod output;
mod pending;
mod progress;
mod serve;
mod terminal;
mod workbench;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use oddsmith_adapters::content::NOTICES;
use oddsmith_application::Result;

use library::{LibraryOptions, account, banlist, card, collection, deck, strategy};
use options::Common;
use output::Verdict;

/// Roll any game rule, explain it step by step, or solve its exact odds.
#[derive(Parser)]
#[command(name = "oddsmith", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    library: LibraryOptions,
}

const EXAMPLES: &str = "\
Examples:
  oddsmith attack crossbow knight-armor
  oddsmith duel archer guard --odds
  oddsmith roll 4d6kh3
  oddsmith run craps --fractions
  oddsmith check --dc medium --mod dexterity=3 --odds

Exit status: 0 done, 1 the answer is no, 2 the command could not be carried out.

Includes material from the System Reference Documents 5.1 and 5.2 by Wizards of the Coast LLC, under
the Creative Commons Attribution 4.0 International License. See `oddsmith notices`.";

#[derive(Subcommand)]
enum Command {
    Attack(workbench::Attack),
    Duel(workbench::Duel),
    Balance(workbench::Balance),
    Tune(workbench::Tune),
    Timeline(workbench::Timeline),
    Roll(workbench::Roll),
    Run(workbench::Run),
    Check(workbench::Check),
    Strike(workbench::Strike),
    #[command(subcommand)]
    Character(workbench::Character),
    #[command(subcommand)]
    Card(Box<card::Command>),
    #[command(subcommand)]
    Deck(deck::Command),
    #[command(subcommand)]
    Collection(collection::Command),
    #[command(subcommand)]
    Banlist(banlist::Command),
    #[command(subcommand)]
    Strategy(strategy::Command),
    #[command(subcommand)]
    Account(account::Command),
    #[command(subcommand)]
    Content(content::Command),
    /// Open the deck designer and the workbench in a browser
    Serve(serve::Serve),
    /// Print the completion script of a shell
    #[command(after_help = "Example:\n  source <(oddsmith completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print whose work the built-in content draws on, and under what licence
    #[command(after_help = "Example:\n  oddsmith notices")]
    Notices,
}

fn main() -> ExitCode {
    match run(parse()) {
        Ok(Verdict::Yes) => ExitCode::SUCCESS,
        Ok(Verdict::No) => ExitCode::from(1),
        Err(error) => {
            terminal::tell("error", &error.into_problems());
            ExitCode::from(2)
        }
    }
}

fn parse() -> Cli {
    let matches = Cli::command().get_matches_from(protected(std::env::args_os()));
    let mut cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let mut innermost = &matches;
    while let Some((_, inner)) = innermost.subcommand() {
        innermost = inner;
    }
    cli.common.seed = innermost.try_get_one("seed").ok().flatten().copied();
    cli
}

/// Keeps dice and search terms that start with a minus sign from being read as flags.
fn protected(arguments: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    card::protect_negations(workbench::protect_minus_signs(arguments))
}

fn run(Cli { command, common, library }: Cli) -> Result<Verdict> {
    common.check_out()?;
    if !command.opens_the_library() {
        library.use_no_library(&common);
    }
    let verdict = command.run(&common, &library)?;
    common.pending.commit()?;
    Ok(verdict)
}

impl Command {
    fn opens_the_library(&self) -> bool {
        use Command::{Account, Banlist, Card, Collection, Deck, Serve, Strategy};
        matches!(
            self,
            Card(_) | Deck(_) | Collection(_) | Banlist(_) | Strategy(_) | Account(_) | Serve(_)
        )
    }

    fn run(self, common: &Common, library: &LibraryOptions) -> Result<Verdict> {
        match self {
            Self::Attack(command) => command.run(common),
            Self::Duel(command) => command.run(common),
            Self::Balance(command) => command.run(common),
            Self::Tune(command) => command.run(common),
            Self::Timeline(command) => command.run(common),
            Self::Roll(command) => command.run(common),
            Self::Run(command) => command.run(common),
            Self::Check(command) => command.run(common),
            Self::Strike(command) => command.run(common),
            Self::Character(command) => command.run(common),
            Self::Card(command) => {
                library.run(common, async |session| command.run(common, session).await)
            }
            Self::Deck(command) => library.run_with_content(common, async |session| {
                if !command.reads_content() {
                    common.use_no_content();
                }
                command.run(common, session).await
            }),
            Self::Collection(command) => {
                library.run(common, async |session| command.run(common, session).await)
            }
            Self::Banlist(command) => {
                library.run(common, async |session| command.run(common, session).await)
            }
            Self::Account(command) => {
                library.run(common, async |session| command.run(common, session).await)
            }
            Self::Strategy(command) => {
                library.run(common, async |session| command.run(common, session).await)
            }
            Self::Content(command) => command.run(common),
            Self::Serve(command) => command.run(common, library),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "oddsmith", &mut script);
                give_text(common, &script)
            }
            Self::Notices => give_text(common, NOTICES.as_bytes()),
        }
    }
}

/// Prints or saves a text that is the same for everyone.
fn give_text(common: &Common, text: &[u8]) -> Result<Verdict> {
    common.use_no_content();
    if common.json {
        common.pending.remark("--json was not used, as this is plain text");
    }
    common.print_or_save(text)?;
    Ok(Verdict::Yes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn each(command: &clap::Command, check: &impl Fn(&clap::Command)) {
        check(command);
        command.get_subcommands().for_each(|command| each(command, check));
    }

    /// Splits at spaces, except between single quotes.
    fn words(line: &str) -> impl Iterator<Item = OsString> {
        let parts = line.split('\'').enumerate();
        parts
            .flat_map(
                |(i, part)| if i % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
            )
            .map(Into::into)
    }

    #[test]
    fn every_command_has_an_example_that_parses() {
        Cli::command().debug_assert();
        each(&Cli::command(), &|command| {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<_> = help
                .lines()
                .filter(|line| line.starts_with("  "))
                .filter_map(|line| {
                    line.find("oddsmith ").map(|at| line[at..].trim_end_matches(')'))
                })
                .collect();
            assert!(!examples.is_empty(), "{} has no example", command.get_name());
            for example in examples {
                let parsed = Cli::try_parse_from(protected(words(example)));
                assert!(parsed.is_ok(), "{example}");
            }
        });
    }
}
