//! Answers the Play tab.

use logic::play::Play;
use tracelight::{Player, Workspace};

use crate::router::{Router, say};
use crate::shelf::Shelf;
use crate::trace::SLICE_FUEL;

/// The sessions that are kept, so that neither sending nor undoing starts from the beginning.
const KEPT: usize = 4;

pub(crate) fn register(router: &mut Router) {
    router.in_slices(|shelf, asked: &Play| play(shelf, &asked.statements, Player::report));
}

/// Each session, and whether it has carried out all its statements. The newest is last.
#[derive(Default)]
struct Players(Vec<(Player, bool)>);

/// Carries out a slice of some statements, and looks at the session once all are done. While the
/// text has errors, the model is the one that was last tested.
pub(crate) fn play<R>(
    shelf: &mut Shelf,
    statements: &[String],
    look: impl Fn(&mut Player) -> R,
) -> Result<Option<R>, String> {
    let advance = |workspace: &Workspace, players: &mut Players| {
        let (player, is_done) = players.session(workspace, statements)?;
        *is_done = player.advance(SLICE_FUEL);
        Ok(is_done.then(|| look(player)))
    };
    let latest = shelf.latest()?.with(advance);
    latest.or_else(|_: String| shelf.tested()?.with(advance))
}

impl Players {
    fn session(
        &mut self,
        workspace: &Workspace,
        statements: &[String],
    ) -> Result<&mut (Player, bool), String> {
        let all = &mut self.0;
        if let Some(index) = all.iter().position(|it| it.0.statements() == statements) {
            return Ok(&mut all[index]);
        }
        let earlier = all.iter().map(|it| &it.0);
        let earlier = earlier.filter(|player| statements.starts_with(player.statements()));
        let mut player = match earlier.max_by_key(|player| player.statements().len()) {
            Some(player) => player.clone(),
            None => workspace.play().map_err(say)?,
        };
        for statement in &statements[player.statements().len()..] {
            player.send(statement);
        }
        if let Some(oldest) = all.iter().position(|it| it.1).filter(|_| all.len() >= KEPT) {
            all.remove(oldest);
        }
        Ok(all.push_mut((player, false)))
    }
}
