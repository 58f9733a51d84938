//! The options of `card search`.

use clap::Args;
use oddsmith_adapters::terms;
use oddsmith_application::Result;
use oddsmith_application::library::cards::{self, Found, Query, Search, Sort, Term};

use super::session::Session;
use super::{banlist, card_query};

#[derive(Args)]
pub struct SearchOptions {
    /// Words of a name, and criteria
    query: Vec<String>,
    /// The most cards to show, or 0 for all
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: usize,
    /// How many to skip
    #[arg(long, value_name = "N", default_value_t = 0)]
    offset: usize,
    /// Only the cards of your collection, with the copies that you own
    #[arg(long)]
    owned: bool,
    /// Sort by these keys, lowest first; -atk or atk:desc is highest first [default: best match]
    #[arg(long, value_name = "KEY,KEY")]
    sort: Vec<String>,
    /// Show each card's status on an imported banlist; see `banlist list`
    #[arg(long, value_name = "NAME")]
    banlist: Option<String>,
    /// Only cards with one of these statuses on the banlist
    #[arg(long, value_name = "STATUS,STATUS")]
    status: Vec<String>,
    /// Only cards released there: tcg or ocg
    #[arg(long)]
    region: Option<String>,
}

impl SearchOptions {
    pub async fn find(&self, session: &Session) -> Result<Found> {
        let search = self.search(&session.language)?;
        let result = cards::search(&session.library, &session.actor, search).await;
        if self.banlist.is_some() { banlist::advised(session, result).await } else { result }
    }

    fn search(&self, language: &str) -> Result<Search> {
        let mut search = card_query::search(&self.query)?;
        search.language = language.to_owned();
        search.offset = self.offset;
        if self.limit > 0 {
            search.limit = self.limit;
        }
        if !self.sort.is_empty() {
            search.order = Sort::parse_list(&self.sort.join(","))?;
        }
        search.banlist = self.banlist.clone();
        search.region = self.region.as_deref().map(terms::region).transpose()?;

        let mut criteria = Vec::from_iter(self.owned.then_some(Query::Term(Term::Owned)));
        criteria.extend(search.region.map(|region| Query::Term(Term::Region(region))));
        if !self.status.is_empty() {
            criteria.push(Query::parse(&card_query::quoted("status", &self.status.join(",")))?);
        }
        search.query = Query::All(criteria);
        Ok(search)
    }
}
