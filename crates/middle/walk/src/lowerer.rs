//! Lets the crate of a target give the walk methods of its own.

/// Defines `Lowerer`, which is a [`Walk`](crate::Walk) for `$target` under a name of the calling crate.
#[macro_export]
macro_rules! define_lowerer {
    ($target:ident) => {
        #[derive(ref_cast::RefCast)]
        #[repr(transparent)]
        pub struct Lowerer<'a> {
            pub walk: $crate::Walk<'a, $target<'a>>,
        }

        impl<'a> std::ops::Deref for Lowerer<'a> {
            type Target = $crate::Walk<'a, $target<'a>>;

            fn deref(&self) -> &Self::Target {
                &self.walk
            }
        }

        impl std::ops::DerefMut for Lowerer<'_> {
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.walk
            }
        }

        impl<'a> Lowerer<'a> {
            pub fn of<'w>(walk: &'w mut $crate::Walk<'a, $target<'a>>) -> &'w mut Self {
                ref_cast::RefCast::ref_cast_mut(walk)
            }
        }
    };
}
