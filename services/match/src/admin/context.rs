use std::sync::Arc;

use sqlx::PgPool;

use crate::account::Accounts;
use crate::cluster::{Node, Router};
use crate::controls::Controls;

/// The parts that the admin calls are made of.
pub(crate) struct Context {
    pub pool: PgPool,
    pub node: Arc<Node>,
    pub router: Arc<Router>,
    pub accounts: Accounts,
    pub controls: Controls,
}
