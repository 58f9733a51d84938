//! Reading what a monster says of its own Summon.

use oddsmith_domain::card::{Card, CardType, Purpose, Summoning, Timing};

use super::draft::{Draft, Force};
use super::phrase::{phrases, places};
use super::sentences::Sentence;
use crate::library::cards::reading::grammar::Mark;

/// What the sentences read so far forbid and demand.
#[derive(Default)]
pub(super) struct SummoningRules {
    bars_normal_summon: bool,
    bars_special_summon: bool,
    has_own_way: bool,
}

impl SummoningRules {
    /// Takes in a sentence such as "Cannot be Normal Summoned" or "Must first be Fusion Summoned".
    pub(super) fn read(&mut self, rule: &Mark<'_>) {
        self.has_own_way |= rule.has("own-way") && !rule.has("by-any-effect");
        self.bars_normal_summon |= rule.has("no-normal") || rule.has("must");
        self.bars_special_summon |= rule.has("no-special");
    }

    pub(super) fn of(&self, card: &Card) -> Summoning {
        let is_never_normal_summoned =
            self.bars_normal_summon || card.is_extra() || card.is(CardType::Ritual);
        if self.bars_special_summon && !self.bars_normal_summon {
            Summoning::NormalOnly
        } else if self.has_own_way && is_never_normal_summoned {
            Summoning::ItsOwnWay
        } else if self.bars_normal_summon {
            Summoning::ByEffect
        } else {
            Summoning::Usual
        }
    }
}

/// The way of a monster that is Summoned by the cards that `summoner` names.
pub(super) fn by_summoner(summoner: &Mark<'_>, sentence: &Sentence<'_>) -> Draft {
    let mut draft = Draft::new(Timing::OwnSummon);
    draft.cover(sentence);
    draft.add_need(Purpose::SummonedBy, &phrases(summoner)[0], summoner);
    draft
}

/// The way of a monster that Summons itself, on conditions that come before or after `permission`.
pub(super) fn by_procedure(permission: &Mark<'_>, sentence: &Sentence<'_>) -> Draft {
    let (before, after) = sentence.around(permission);
    let mut draft = Draft::new(Timing::OwnSummon);
    draft.cover(sentence);
    draft.read_condition(before);
    draft.read_condition(after);
    draft.read_clauses(after, sentence, Force::Required);
    draft.is_at(permission.first("at").map(places).unwrap_or_default());
    draft
}
