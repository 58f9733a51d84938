//! Writing strategies while others write.

use mockall::Sequence;
use mockall::predicate::eq;
use oddsmith_application::library::cards::EffectRule;
use oddsmith_application::library::{Library, Role, strategies};
use oddsmith_domain::strategy::{Ratios, Strategy};

use crate::mocks::MockStore;
use crate::support::{actor, refusal};

/// A strategy with this name, and always the same code.
fn called(name: &str) -> Strategy {
    Strategy::new("code", name, vec!["draw".to_owned()], Ratios::new([1, 1, 1]).unwrap())
}

#[test]
fn a_code_that_another_writer_has_just_taken_is_refused() {
    let mut store = MockStore::new();
    store.expect_effects().returning(|| {
        let mut rule = EffectRule::default();
        rule.id = "draw".to_owned();
        Ok(vec![rule])
    });
    let mut order = Sequence::new();
    store.expect_strategies().once().in_sequence(&mut order).returning(|| Ok(Vec::new()));
    store
        .expect_swap()
        .with(eq(vec![]), eq(vec![called("Mine")]))
        .once()
        .in_sequence(&mut order)
        .returning(|_, _| Ok(false));
    store
        .expect_strategies()
        .once()
        .in_sequence(&mut order)
        .returning(|| Ok(vec![called("Theirs")]));

    let library = Library::new(store);
    let error =
        refusal(strategies::create(&library, &actor(Role::Admin), &[called("Mine")], false));
    assert_eq!(error.to_string(), "the code \"code\" is already that of Theirs");
}
