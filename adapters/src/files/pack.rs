//! The file in which a release ships what it has learnt from real lists.
//!
//! After its signature it is a run of whole numbers, each in as few bytes as it needs (LEB128). A
//! list starts with its length, and ascending numbers are written as the steps between them. Each
//! pair of cards is written once, under the later of the two.

use oddsmith_application::library::lists::Packed;
#[cfg(feature = "library")]
use oddsmith_domain::card::Passcode;
use oddsmith_domain::learnt::Counts;
#[cfg(feature = "library")]
use oddsmith_domain::learnt::{ArchetypeCounts, Partner, Tally};

/// The file is only ever read by the release that it is built into, so it has no older versions.
const SIGNATURE: &[u8] = b"oddsmith pack\n";
/// The bit of a byte which says that the number goes on.
const MORE: u8 = 0x80;
const BITS_PER_BYTE: u32 = 7;

/// The bytes of the file.
pub fn write(packed: &Packed) -> Vec<u8> {
    let tally = &packed.tally;
    let mut out = Writer(SIGNATURE.to_vec());
    out.number(tally.lists);
    let sizes = tally.sizes.iter().map(|(&size, &lists)| (size, lists));
    out.ascending(sizes.collect(), Writer::number);
    let cards = tally.cards.iter().map(|card| card.0).zip(&tally.counts);
    out.ascending(cards.collect(), Writer::counts);
    for (card, partners) in (0..).zip(&tally.partners) {
        let earlier = partners.iter().filter(|partner| partner.card < card);
        out.ascending(earlier.map(|it| (it.card, it.lists)).collect(), Writer::number);
    }
    out.number(tally.archetypes.len() as u32);
    for (name, archetype) in &tally.archetypes {
        out.number(name.len() as u32);
        out.0.extend(name.as_bytes());
        out.number(archetype.lists);
        let cards = archetype.cards.iter().map(|(card, counts)| (*card, counts));
        out.ascending(cards.collect(), Writer::counts);
    }
    out.0
}

/// What [`write`] wrote, or `None` if the bytes are not that.
#[cfg(feature = "library")]
pub(crate) fn read(bytes: &[u8]) -> Option<Tally> {
    let mut input = Reader(bytes.strip_prefix(SIGNATURE)?);
    let mut tally = Tally::default();
    tally.lists = input.number()?;
    tally.sizes = input.ascending(Reader::number)?.into_iter().collect();
    let cards = input.ascending(Reader::counts)?.into_iter();
    (tally.cards, tally.counts) = cards.map(|(card, counts)| (Passcode(card), counts)).unzip();
    for card in 0..tally.cards.len() as u32 {
        let earlier = input.ascending(Reader::number)?;
        for &(other, lists) in &earlier {
            tally.partners.get_mut(other as usize)?.push(Partner { card, lists });
        }
        let partners = earlier.into_iter().map(|(card, lists)| Partner { card, lists });
        tally.partners.push(partners.collect());
    }
    for _ in 0..input.number()? {
        let length = input.number()? as usize;
        let name = String::from_utf8(input.0.split_off(..length)?.to_vec()).ok()?;
        let (lists, cards) = (input.number()?, input.ascending(Reader::counts)?);
        tally.archetypes.insert(name, ArchetypeCounts { lists, cards });
    }
    input.0.is_empty().then_some(tally)
}

struct Writer(Vec<u8>);

impl Writer {
    fn number(&mut self, mut number: u32) {
        while number >= MORE.into() {
            self.0.push(number as u8 | MORE);
            number >>= BITS_PER_BYTE;
        }
        self.0.push(number as u8);
    }

    fn ascending<T>(&mut self, items: Vec<(u32, T)>, write: impl Fn(&mut Self, T)) {
        self.number(items.len() as u32);
        let mut last = 0;
        for (key, value) in items {
            self.number(key - last);
            write(self, value);
            last = key;
        }
    }

    fn counts(&mut self, counts: &Counts) {
        let Counts { lists, extra, played, sided } = *counts;
        for number in [lists, extra].into_iter().chain(played).chain(sided) {
            self.number(number);
        }
    }
}

#[cfg(feature = "library")]
struct Reader<'a>(&'a [u8]);

#[cfg(feature = "library")]
impl Reader<'_> {
    fn number(&mut self) -> Option<u32> {
        let (mut number, mut shift) = (0, 0);
        while let [byte, rest @ ..] = self.0 {
            self.0 = rest;
            number |= u32::from(byte & !MORE).checked_shl(shift)?;
            if byte & MORE == 0 {
                return Some(number);
            }
            shift += BITS_PER_BYTE;
        }
        None
    }

    fn ascending<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<(u32, T)>> {
        let length = self.number()? as usize;
        let mut items = Vec::with_capacity(length.min(self.0.len()));
        let mut key = 0u32;
        for _ in 0..length {
            key = key.checked_add(self.number()?)?;
            items.push((key, read(self)?));
        }
        Some(items)
    }

    fn counts(&mut self) -> Option<Counts> {
        let (lists, extra) = (self.number()?, self.number()?);
        let mut by_copies = || Some([self.number()?, self.number()?, self.number()?]);
        Some(Counts { lists, extra, played: by_copies()?, sided: by_copies()? })
    }
}
