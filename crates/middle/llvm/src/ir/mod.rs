//! The in-memory form of a module.

pub mod attributes;
pub mod body;
pub mod builder;
pub mod constants;
pub mod debug;
pub mod import;
pub mod instruction;
pub mod layout;
pub mod metadata;
pub mod module;
mod pool;
pub mod types;
pub mod value;

/// Lets ids index the tables that their owner holds.
macro_rules! index_by_id {
    ($owner:ty { $($id:ty => $table:ident: $row:ty,)* }) => {$(
        impl std::ops::Index<$id> for $owner {
            type Output = $row;

            #[inline]
            fn index(&self, id: $id) -> &$row {
                &self.$table[id.index()]
            }
        }

        impl std::ops::IndexMut<$id> for $owner {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $row {
                &mut self.$table[id.index()]
            }
        }
    )*};
}
use index_by_id;
