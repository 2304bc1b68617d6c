//! Where C meets Rust: error codes, caught panics, pointers and the handles of worlds.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ludens_steering::{Error, World};

use crate::types::LudensWorld;

/// `LUDENS_OK`, or one of the `LUDENS_ERROR_` codes.
pub type LudensResult = i32;
/// The call succeeded.
pub const LUDENS_OK: LudensResult = 0;
/// A number or a choice is out of its range, or a list is too short.
pub const LUDENS_ERROR_ARGUMENT: LudensResult = 1;
/// A handle names nothing, or what it named is gone.
pub const LUDENS_ERROR_HANDLE: LudensResult = 2;
/// A pointer is null or misaligned.
pub const LUDENS_ERROR_POINTER: LudensResult = 3;
/// A bug in Ludens. The world can only be destroyed.
pub const LUDENS_ERROR_INTERNAL: LudensResult = 4;

pub struct Fault(LudensResult, String);
pub type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    pub fn argument(message: impl Into<String>) -> Self {
        Self(LUDENS_ERROR_ARGUMENT, message.into())
    }

    pub fn within(self, list: &str, index: usize) -> Self {
        Self(self.0, format!("{list}[{index}]: {}", self.1))
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let stale = matches!(error, Error::StaleHandle { .. });
        Self(if stale { LUDENS_ERROR_HANDLE } else { LUDENS_ERROR_ARGUMENT }, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// The cause of this thread's last error, in UTF-8. It lasts until the thread's next error.
#[unsafe(no_mangle)]
pub extern "C" fn ludens_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of a call. No panic gets past it.
pub fn guard(body: impl FnOnce() -> Result<()>) -> LudensResult {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref().copied()).unwrap_or("a panic");
        Err(Fault(LUDENS_ERROR_INTERNAL, format!("a bug in Ludens: {cause}")))
    });
    let Err(Fault(code, message)) = outcome else { return LUDENS_OK };
    // A thread that is ending has nowhere to keep the message.
    LAST_ERROR.try_with(|last| last.replace(CString::new(message).unwrap_or_default())).ok();
    code
}

/// Handles count up and are never reused. They start where no small number is one by accident.
struct Worlds {
    last: LudensWorld,
    live: BTreeMap<LudensWorld, Arc<Mutex<World>>>,
}

fn worlds() -> MutexGuard<'static, Worlds> {
    static WORLDS: Mutex<Worlds> = Mutex::new(Worlds { last: 0x4c << 56, live: BTreeMap::new() });
    WORLDS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn no_world(handle: LudensWorld) -> Fault {
    Fault(LUDENS_ERROR_HANDLE, format!("{handle} is not the handle of a live world"))
}

pub fn register(world: World) -> LudensWorld {
    let Worlds { last, live } = &mut *worlds();
    *last += 1;
    live.insert(*last, Arc::new(Mutex::new(world)));
    *last
}

pub fn release(handle: LudensWorld) -> Result<()> {
    let removed = worlds().live.remove(&handle);
    removed.map(drop).ok_or_else(|| no_world(handle))
}

/// [`guard`], for a call on a world.
pub fn with_world(
    handle: LudensWorld,
    body: impl FnOnce(&mut World) -> Result<()>,
) -> LudensResult {
    guard(|| {
        let world = worlds().live.get(&handle).cloned().ok_or_else(|| no_world(handle))?;
        let broken = |_| Fault(LUDENS_ERROR_INTERNAL, "an earlier bug broke this world".into());
        body(&mut *world.lock().map_err(broken)?)
    })
}

fn check_pointer<T>(name: &str, pointer: *const T, count: usize) -> Result<()> {
    if pointer.is_null() || !pointer.is_aligned() {
        return Err(Fault(LUDENS_ERROR_POINTER, format!("{name} is null or misaligned")));
    }
    // A negative count arrives as a huge one.
    match count <= i32::MAX as usize / size_of::<T>() {
        true => Ok(()),
        false => Err(Fault::argument(format!("{name} can't have {count} items"))),
    }
}

/// # Safety
/// A pointer that isn't null must be valid for `count` reads while the list lives.
pub unsafe fn list<'a, T>(name: &str, pointer: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_pointer(name, pointer, count)?;
    // SAFETY: the pointer is aligned and not null, the size fits, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// # Safety
/// As for [`list`], with one item.
pub unsafe fn item<'a, T>(name: &str, pointer: *const T) -> Result<&'a T> {
    // SAFETY: the caller's promise.
    Ok(&unsafe { list(name, pointer, 1) }?[0])
}

/// Memory of the caller's that is to be written, and may not have been yet.
pub struct Output<T> {
    pointer: *mut T,
    count: usize,
}

impl<T> Output<T> {
    /// # Safety
    /// A pointer that isn't null must be valid for `count` writes while the output lives.
    pub unsafe fn new(name: &str, pointer: *mut T, count: usize) -> Result<Self> {
        if count > 0 {
            check_pointer(name, pointer, count)?;
        }
        Ok(Self { pointer, count })
    }

    /// Writes an item, if there is room for it.
    pub fn put(&mut self, index: usize, value: T) {
        if index < self.count {
            // SAFETY: the index is within the memory that `new` was promised.
            unsafe { self.pointer.add(index).write(value) }
        }
    }
}
