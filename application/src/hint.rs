//! Advice as data.
//!
//! What a user can do about a problem depends on where they are: a flag in a terminal, a control
//! on a page, an argument in a program. So the code that finds the problem only says which [`Hint`]
//! applies, and each front end supplies the [`Wording`].

/// Completes a message with a hint, in the words of one front end.
///
/// ```
/// use oddsmith_application::{Hint, Problem};
///
/// fn in_my_editor(message: &str, hint: &Hint) -> String {
///     match hint {
///         Hint::SkipBadRows => format!("{message}; press F5 to go on without them"),
///         other => Hint::plainly(message, other),
///     }
/// }
///
/// let problem = Problem::new("two rows are faulty").with_hint(Hint::SkipBadRows);
/// assert_eq!(problem.worded(in_my_editor), "two rows are faulty; press F5 to go on without them");
/// assert_eq!(problem.to_string(), "two rows are faulty; mend them, or skip them");
/// ```
pub type Wording = fn(&str, &Hint) -> String;

/// What the user can do next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hint {
    /// Correct this field of the request, such as `first_hit`.
    Correct(&'static str),
    /// Do what the message ends by suggesting, with this field of the request, such as `timed`.
    With(&'static str),
    /// Ask for so many rolls.
    Times(u32),
    /// Give this seed, to get the same result again.
    Replay(u64),
    /// Ask for JSON, which lists the outcomes that the page has grouped.
    ListOutcomes,
    /// Ask for JSON, which has the rows that the page has left out.
    ListRows,
    /// Ask for JSON, which has the figure that is too long for the page.
    ShowInFull,

    /// Say which encoding a file is in.
    NameEncoding,
    /// Say which column of a table holds a statistic.
    MapColumn,
    /// Go on without the rows that cannot be used.
    SkipBadRows,
    /// Let more rows through the filters.
    LoosenFilters,
    /// Search a narrower range.
    NarrowRange,
    /// Sample what cannot be solved.
    SampleRuns,
    /// Ask about the text as a script, and not as dice.
    RunAsScript,
    /// Sample the text as a script, since dice are only rolled or solved.
    SampleAsScript,
    /// Say which weapon the character strikes with.
    NameWeapon,
    /// Make a character's open choice, in this field of the request.
    Choose(&'static str),
    /// Turn on the switch of a character's feature that has this id.
    Use(String),

    /// Supply the homebrew content that a file relies on.
    AddHomebrew,
    /// Lay this folder over the built-in content.
    UseContent(String),
    /// Ask for the entry with its kind, as in these words.
    NameKind(String),

    /// Remove the card although decks hold it.
    ForceCardRemoval,
    /// Remove the account together with its decks.
    ForceAccountRemoval,
    /// Say which language a file of cards is in.
    NameLanguage,
    /// Import a file of cards, instead of opening it as the library.
    ImportAsCards,
    /// Download the cards that the library lacks.
    FetchCards,
    /// Download or import the text of a card.
    FetchText,
    /// Download or import the English text of cards.
    FetchEnglish,
    /// List every card that was found.
    ListAllCards,
    /// Import a first banlist.
    ImportBanlists,
    /// Make a first deck.
    MakeDeck,
    /// Have lists of their own learnt.
    LearnLists,
    /// Keep a shell from changing the link of a deck.
    QuoteLink,
    /// Move cards to the sections where they belong.
    SortSections,
    /// Save the deck that was only previewed.
    SavePreview,
    /// Replace the strategy that has the same code.
    ReplaceStrategy,
    /// Give the strategy a combo.
    AddCombo,
    /// Give the strategy that has this code its first combo.
    AddFirstCombo(String),
    /// Put the first cards into the collection.
    StartCollection,
    /// Import copies on top of those that are owned.
    AddCopies,
    /// Import files in place of the collection.
    ReplaceCollection,
    /// Give the deck another banlist, or ask for none.
    ChooseBanlist,
    /// Give the deck a first siding plan.
    MakePlan,
    /// Send a card the other way, to make room for one that is moved.
    SwapCards,
    /// Change the format that the deck keeps.
    SetFormat,
}

impl Hint {
    /// The [`Wording`] that suits any front end, as it names no flag and no control.
    pub fn plainly(message: &str, hint: &Self) -> String {
        match hint {
            Self::Correct(field) => format!("{field}: {message}"),
            Self::Times(times) => format!("{message}, {times} times"),
            Self::Replay(seed) => format!("{message} with the seed {seed}"),
            Self::NameEncoding => format!("{message}; if its letters look wrong, save it as UTF-8"),
            Self::MapColumn => format!("{message}; rename one, or say which column holds it"),
            Self::SkipBadRows => format!("{message}; mend them, or skip them"),
            Self::LoosenFilters => format!("{message} the filters"),
            Self::NarrowRange => format!("{message}; a narrower range tries every value"),
            Self::SampleRuns => format!("{message}; sample them from a number of runs"),
            Self::RunAsScript => format!("{message}; run it as a script"),
            Self::SampleAsScript => format!("{message} as a script"),
            Self::NameWeapon => format!("{message}; name the one to strike with"),
            Self::Use(switch) => format!("{message}: {switch}"),
            Self::AddHomebrew => format!("{message} (homebrew needs its content)"),
            Self::NameKind(example) => format!("{message}; say which, as in {example}"),
            Self::NameLanguage => format!("{message}; name its language, such as fr"),
            Self::ImportAsCards => format!("{message}; a file of cards has to be imported"),
            Self::FetchText => format!("{message} an import of cards"),
            Self::FetchEnglish => format!("{message}; import an English file"),
            Self::ChooseBanlist => format!("{message}, or choose another"),
            Self::AddCombo => format!("{message}; add one to it"),
            _ => message.to_owned(),
        }
    }
}
