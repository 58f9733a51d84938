//! A page of the workbench, and the steps from a request to its reply.

use oddsmith_application::{Error, Result};

use super::tool::{ROLL_AGAIN, Tool};
use crate::rng::SeededChance;
use crate::web::fields::MOST_FIELDS;
use crate::web::limits;
use crate::web::visit::{Reply, Visit};

pub(super) struct Page {
    pub(super) path: &'static str,
    /// The fields of the page when it is opened bare.
    pub(super) example: &'static [(&'static str, &'static str)],
    /// Whether it rolls, and so has a seed in its address.
    pub(super) rolls: bool,
    /// Brings the fields into the shape that the controls have. A link may say the same things as
    /// the command line does, and a button may ask for a change.
    pub(super) prepare: fn(&mut Tool<'_>) -> Result<()>,
    pub(super) draw: fn(&Tool<'_>) -> Result<Reply>,
}

impl Page {
    pub(super) async fn serve(&self, visit: &Visit) -> Result<Reply> {
        let tool = self.open(visit).await?;
        // The script takes the address from the page. A browser has to be sent there, or a reload
        // would post again.
        let is_posted = visit.is_from_a_drawn_form() && !visit.is_from_script;
        if is_posted && !tool.has_fault() && !tool.wants_a_file() {
            return Ok(Reply::Redirect(visit.address()));
        }
        (self.draw)(&tool)
    }

    /// The page's state, which the visit's address then gives again.
    pub(super) async fn open<'a>(&self, visit: &'a Visit) -> Result<Tool<'a>> {
        let mut tool = Tool::new(visit, self.path, self.example)?;
        let gathered = tool.gather().await;
        limits::go_on(tool.bytes() > limits::LIGHT_FILE_BYTES)?;
        tool.fault = gathered.and_then(|()| (self.prepare)(&mut tool)).err();
        // A short list in a link may have become a control for each of its items.
        if tool.fields.pairs.iter().filter(|(_, value)| !value.is_empty()).count() > MOST_FIELDS {
            return Err(Error::TooLarge(format!("a page takes {MOST_FIELDS} fields and items")));
        }
        let rolls_again = tool.fields.take(ROLL_AGAIN).is_some();
        if self.rolls && (rolls_again || !tool.fields.has("seed")) {
            tool.fields.set("seed", SeededChance::from_seed_or_system(None)?.seed().to_string());
        }
        tool.settle().await?;
        Ok(tool)
    }
}
