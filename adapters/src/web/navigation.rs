//! The pages that the header and the home page link to.

pub(super) struct Link {
    pub(super) path: &'static str,
    pub(super) name: &'static str,
    pub(super) purpose: &'static str,
}

/// Each tool of the workbench.
pub(super) const WORKBENCH: &[Link] = &[
    Link {
        path: "/attack",
        name: "Attack",
        purpose: "One blow step by step, and the odds of every amount of damage.",
    },
    Link {
        path: "/duel",
        name: "Duel",
        purpose: "Two fighters turn by turn, and each one's chance of winning.",
    },
    Link {
        path: "/balance",
        name: "Balance",
        purpose: "A heat map of your weapons against your armours, under your formula.",
    },
    Link {
        path: "/tune",
        name: "Tune",
        purpose: "The values of a statistic that kill in so many hits, or that win a duel.",
    },
    Link {
        path: "/dice",
        name: "Dice",
        purpose: "Any notation, with every die shown and its exact distribution.",
    },
    Link {
        path: "/script",
        name: "Script",
        purpose: "Your game's own rule, with exact odds that follow your typing.",
    },
    Link {
        path: "/check",
        name: "Check",
        purpose: "A d20 against a difficulty, with modifiers and advantage.",
    },
    Link {
        path: "/strike",
        name: "Strike",
        purpose: "A round of d20 attacks, by hand or from a sheet, and builds compared.",
    },
    Link {
        path: "/character",
        name: "Character",
        purpose: "A sheet that explains its numbers. Click a skill or a weapon to roll it.",
    },
    Link {
        path: "/timeline",
        name: "Timeline",
        purpose: "Which hits land through invincibility frames, and why the rest do not.",
    },
];

/// Each part of the deck designer.
pub(super) const DESIGNER: &[Link] = &[
    Link {
        path: "/cards",
        name: "Cards",
        purpose: "Search the library by name, type, effect and level.",
    },
    Link {
        path: "/decks",
        name: "Decks",
        purpose: "Build a deck while its legality and opening odds follow.",
    },
    Link {
        path: "/collection",
        name: "Collection",
        purpose: "The cards that you own, which searches and generators can keep to.",
    },
    Link {
        path: "/generate",
        name: "Generate",
        purpose: "A deck at random, by effects or from a strategy.",
    },
    Link {
        path: "/strategies",
        name: "Strategies",
        purpose: "The combos of effects that generated decks are built on.",
    },
];
