//! Hints, as the flags and commands that act on them.

use oddsmith_application::Hint;

/// The command line's [`Wording`](oddsmith_application::Wording).
pub fn with_flags(message: &str, hint: &Hint) -> String {
    let advice = match hint {
        Hint::Correct(field) => return format!("{}: {message}", flag(field)),
        Hint::Choose(field) => return flag(field),
        Hint::Use(switch) => &format!(": --use {switch}"),
        Hint::With(field) => &format!(" with {}", flag(field)),
        Hint::Times(times) => &format!(" with --times {times}"),
        Hint::Replay(seed) => &format!(" with --seed {seed}"),
        Hint::ListOutcomes => "; --json lists each",
        Hint::ListRows => "; --json has them all",
        Hint::ShowInFull => "; --json has it",

        Hint::NameEncoding => "; if its letters look wrong, name its encoding with --encoding",
        Hint::MapColumn => "; rename one, or give `balance` a --column KEY=HEADER",
        Hint::SkipBadRows => "; mend them, or pass --skip-bad-rows",
        Hint::LoosenFilters => " --where",
        Hint::NarrowRange => "; a narrower --range tries every value",
        Hint::SampleRuns => "; sample them with --runs N",
        Hint::RunAsScript => "; `oddsmith run` answers that, from a file or from standard input",
        Hint::SampleAsScript => " with `oddsmith run FILE --runs N`",
        Hint::NameWeapon => "; name one with --weapon",

        Hint::AddHomebrew => " (homebrew needs its --content)",
        Hint::UseContent(folder) => &format!(", then add --content {folder} to a command"),
        Hint::NameKind(example) => &format!("; say which: content show {example}"),

        Hint::ForceCardRemoval => "; --force removes it all the same",
        Hint::ForceAccountRemoval => "; --force removes them too",
        Hint::NameLanguage => "; name its language, as with --lang fr",
        Hint::ImportAsCards => "; cards are read from a file with `card import`",
        Hint::FetchCards => ". `card fetch` brings every released card",
        Hint::FetchText => " `card fetch` or `card import`",
        Hint::FetchEnglish => "; import an English file, or run `card fetch`",
        Hint::ListAllCards => "; --limit 0 shows them all",
        Hint::ImportBanlists => ". `banlist import` reads EDOPro's lflist.conf files",
        Hint::MakeDeck => ". Make one with `deck new`, `deck import` or `deck generate`",
        Hint::LearnLists => ". `deck learn` adds yours",
        Hint::QuoteLink => "; quote it in a shell",
        Hint::SortSections => "; `deck import --sort` moves them",
        Hint::SavePreview => ". The same command with this seed, and no --preview, saves it",
        Hint::ReplaceStrategy => "; an import can --replace it",
        Hint::AddCombo => "; add one with `strategy combo`",
        Hint::AddFirstCombo(code) => {
            &format!(". Add one with: strategy combo {code} PARENT CHILD WEIGHT")
        }
        Hint::StartCollection => "; fill it with `collection add` or `collection import`",
        Hint::AddCopies => "; --add is for further copies",
        Hint::ReplaceCollection => "; --replace makes the collection just what is listed",
        Hint::ChooseBanlist => ", choose another with `deck format`, or pass --no-banlist",
        Hint::SetFormat => " with `deck format`",
        Hint::MakePlan => ". Make one with `deck plan new`",
        Hint::SwapCards => " with --swap CARD",
        other => return Hint::plainly(message, other),
    };
    format!("{message}{advice}")
}

/// The flag that fills a field of a request.
fn flag(field: &str) -> String {
    let name = match field {
        "columns" => "column",
        "figures" => "figure",
        "filters" => "where",
        "equipment" => "equip",
        "uses" => "use",
        field => field,
    };
    format!("--{}", name.replace('_', "-"))
}
