//! Runs work in the default floating-point mode, whatever the calling thread has set.
//!
//! Engines flush denormals, round otherwise or unmask traps on their threads. Constants would then fold to other values,
//! or kill the host.

#![allow(unsafe_code)]

/// The caller gets back its own mode and its own exception flags, even after a panic.
pub(crate) fn with_default<T>(work: impl FnOnce() -> T) -> T {
    /// Keeps the arithmetic from being moved across the switches.
    #[inline(never)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    let _callers = processor::Saved::and_reset();
    apart(work)
}

#[cfg(any(target_arch = "x86_64", all(target_arch = "x86", target_feature = "sse")))]
mod processor {
    use std::arch::asm;

    /// Rounds to nearest, keeps denormals and masks every trap.
    const DEFAULT_MXCSR: u32 = 0x1F80;

    /// Some C libraries still do their mathematics on the x87 unit.
    #[derive(Default)]
    pub struct Saved {
        mxcsr: u32,
        x87: [u32; 7],
    }

    impl Saved {
        pub fn and_reset() -> Saved {
            let mut saved = Saved::default();
            // SAFETY: both places have room, and the new mode is the one that Rust assumes.
            unsafe {
                asm!("stmxcsr [{}]", "ldmxcsr [{}]", "fnstenv [{}]", "fninit",
                    in(reg) &raw mut saved.mxcsr, in(reg) &DEFAULT_MXCSR, in(reg) &raw mut saved.x87, options(nostack));
            }
            saved
        }
    }

    impl Drop for Saved {
        fn drop(&mut self) {
            // SAFETY: this is the state that the thread had.
            unsafe { asm!("ldmxcsr [{}]", "fldenv [{}]", in(reg) &self.mxcsr, in(reg) &self.x87, options(nostack)) }
        }
    }
}

#[cfg(target_arch = "aarch64")]
mod processor {
    use std::arch::asm;

    pub struct Saved {
        control: u64,
        status: u64,
    }

    impl Saved {
        pub fn and_reset() -> Saved {
            let (control, status);
            // SAFETY: zero is the mode that Rust assumes.
            unsafe { asm!("mrs {}, fpcr", "mrs {}, fpsr", "msr fpcr, xzr", out(reg) control, out(reg) status) }
            Saved { control, status }
        }
    }

    impl Drop for Saved {
        fn drop(&mut self) {
            // SAFETY: this is the state that the thread had.
            unsafe { asm!("msr fpcr, {}", "msr fpsr, {}", in(reg) self.control, in(reg) self.status) }
        }
    }
}

/// WebAssembly has no modes, and on any other processor the caller must keep to the default.
#[cfg(not(any(target_arch = "x86_64", all(target_arch = "x86", target_feature = "sse"), target_arch = "aarch64")))]
mod processor {
    pub struct Saved;

    impl Saved {
        pub fn and_reset() -> Saved {
            Saved
        }
    }
}
