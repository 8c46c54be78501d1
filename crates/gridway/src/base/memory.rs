//! Scratch memory that is reused between searches and counted against a limit.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::ops::{Deref, DerefMut};

use super::error::{Error, Fault, Result};
use super::progress::Meter;
use crate::simd;

/// `vec![value; len]`, but an error instead of an abort if the system refuses.
pub(crate) fn filled<T: Copy>(len: usize, value: T) -> Result<Vec<T>> {
    let mut vec = Vec::new();
    reserve(&mut vec, len)?;
    simd::populate(vec.spare_capacity_mut());
    vec.resize(len, value);
    Ok(vec)
}

fn reserve<T>(vec: &mut Vec<T>, capacity: usize) -> Result<()> {
    let refused = Error::Memory { needed: capacity.saturating_mul(size_of::<T>()), limit: usize::MAX };
    let fresh = vec.capacity() == 0;
    vec.try_reserve_exact(capacity - vec.len()).map_err(|_| refused)?;
    // Advice splits the mapping, after which the allocator can only grow it by copying.
    if fresh {
        simd::prefer_huge_pages(vec.spare_capacity_mut());
    }
    Ok(())
}

/// A vector of any type, or other scratch, that no search is using.
struct Idle {
    value: Box<dyn Any + Send>,
    bytes: usize,
}

pub(crate) struct Workspace {
    pub limit: usize,
    /// Held outside the workspace: the map, the layers and what the searcher remembers.
    pub fixed: Cell<usize>,
    pub meter: Meter,
    lent: Cell<usize>,
    idle: RefCell<Vec<Idle>>,
}

impl Workspace {
    /// Keeps the list of idle vectors short enough to scan on every loan.
    const MOST_IDLE: usize = 48;

    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            fixed: Cell::new(0),
            meter: Meter::default(),
            lent: Cell::new(0),
            idle: RefCell::default(),
        }
    }

    /// Checks that `bytes` more would fit, letting idle vectors go if that helps.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn admit(&self, bytes: usize) -> Result<()> {
        let needed = bytes.saturating_add(self.fixed.get()).saturating_add(self.lent.get());
        let mut idle = self.idle.borrow_mut();
        if needed.saturating_add(idle.iter().map(|idle| idle.bytes).sum()) > self.limit {
            idle.clear();
        }
        if needed > self.limit { Err(Error::Memory { needed, limit: self.limit }.into()) } else { Ok(()) }
    }

    /// Admits `bytes` that will be held outside the workspace for the rest of the query.
    pub fn hold(&self, bytes: usize) -> Result<()> {
        self.admit(bytes)?;
        self.fixed.set(self.fixed.get() + bytes);
        Ok(())
    }

    /// Gives back all that no search is using.
    pub fn release(&self) {
        self.idle.borrow_mut().clear();
    }

    /// [`Self::admit`] for `len` values of a type.
    pub fn admit_values<T>(&self, len: usize) -> Result<()> {
        self.admit(len.saturating_mul(size_of::<T>()))
    }

    /// The error for a search that has outgrown its indices, which only a vast limit lets happen.
    pub fn exhausted(&self) -> Fault {
        Error::Memory { needed: self.fixed.get() + self.lent.get(), limit: self.limit }.into()
    }

    /// An empty list that grows as it is pushed to.
    pub fn list<T: Copy + Send + 'static>(&self) -> Buffer<'_, T> {
        Buffer { vec: Vec::new(), workspace: self }
    }

    /// An empty list with room for `capacity`.
    pub fn list_for<T: Copy + Send + 'static>(&self, capacity: usize) -> Result<Buffer<'_, T>> {
        let mut buffer = self.list();
        buffer.grow(capacity)?;
        Ok(buffer)
    }

    #[inline(always)]
    pub fn filled<T: Copy + Send + 'static>(&self, len: usize, value: T) -> Result<Buffer<'_, T>> {
        let mut buffer = self.list();
        buffer.resize(len, value)?;
        Ok(buffer)
    }

    /// What was [kept](Self::keep) of this type, or else a new one. The taker must [admit](Self::admit) its growth.
    pub fn take_kept<T: Default + 'static>(&self) -> Box<T> {
        let mut idle = self.idle.borrow_mut();
        let kept = idle.iter().rposition(|idle| idle.value.is::<T>()).map(|index| idle.remove(index).value);
        kept.and_then(|value| value.downcast().ok()).unwrap_or_default()
    }

    /// Holds scratch of so many bytes for a later search, unless the memory is needed before then.
    #[inline(never)]
    pub fn keep(&self, value: Box<dyn Any + Send>, bytes: usize) {
        let mut idle = self.idle.borrow_mut();
        if idle.len() == Self::MOST_IDLE {
            idle.remove(0);
        }
        idle.push(Idle { value, bytes });
    }

    /// The smallest idle vector that holds `capacity`, unless it is needlessly large.
    fn borrow<T: 'static>(&self, capacity: usize) -> Option<Vec<T>> {
        let idle = self.take_fitting(TypeId::of::<Vec<T>>(), capacity.saturating_mul(size_of::<T>()))?;
        idle.downcast().ok().map(|vec| *vec)
    }

    /// Not generic, as there are some fifty types of buffer.
    #[inline(never)]
    fn take_fitting(&self, kind: TypeId, wanted: usize) -> Option<Box<dyn Any + Send>> {
        let mut idle = self.idle.borrow_mut();
        let fitting = idle.iter().enumerate().filter(|(_, idle)| {
            (wanted..=wanted.saturating_mul(2)).contains(&idle.bytes) && (*idle.value).type_id() == kind
        });
        let (index, _) = fitting.min_by_key(|(_, idle)| idle.bytes)?;
        Some(idle.remove(index).value)
    }
}

/// A vector on loan from a [`Workspace`]. It grows only by methods that respect the limit.
pub(crate) struct Buffer<'w, T: Copy + Send + 'static> {
    vec: Vec<T>,
    workspace: &'w Workspace,
}

impl<T: Copy + Send + 'static> Buffer<'_, T> {
    /// Smaller vectors are cheaper to get from the allocator than from the idle list.
    const WORTH_KEEPING: usize = 16 << 10;
    /// Spares a new list its first few doublings.
    const LEAST_CAPACITY: usize = 16;

    fn bytes(&self) -> usize {
        self.vec.capacity() * size_of::<T>()
    }

    #[inline(always)]
    pub fn push(&mut self, value: T) -> Result<()> {
        if self.vec.len() == self.vec.capacity() {
            self.grow(self.vec.len() + 1)?;
        }
        self.vec.push(value);
        Ok(())
    }

    pub fn extend(&mut self, values: impl IntoIterator<Item = T>) -> Result<()> {
        values.into_iter().try_for_each(|value| self.push(value))
    }

    /// Inlined, so that filling with a constant becomes `memset`.
    #[inline(always)]
    pub fn resize(&mut self, len: usize, value: T) -> Result<()> {
        if len > self.vec.capacity() {
            self.grow_to_fill(len)?;
        }
        self.vec.resize(len, value);
        Ok(())
    }

    /// Makes the buffer at least `len` long, for loops that write by index without branching.
    #[inline(always)]
    pub fn lengthen(&mut self, len: usize, value: T) -> Result<()> {
        if len > self.vec.len() { self.resize(len.saturating_add(len / 2), value) } else { Ok(()) }
    }

    pub fn capacity(&self) -> usize {
        self.vec.capacity()
    }

    pub fn truncate(&mut self, len: usize) {
        self.vec.truncate(len);
    }

    pub fn clear(&mut self) {
        self.vec.clear();
    }

    pub fn retain(&mut self, is_kept: impl FnMut(&T) -> bool) {
        self.vec.retain(is_kept);
    }

    pub fn pop(&mut self) -> Option<T> {
        self.vec.pop()
    }

    /// Takes the vector out of the workspace for good.
    pub fn into_vec(mut self) -> Vec<T> {
        self.workspace.lent.set(self.workspace.lent.get() - self.bytes());
        std::mem::take(&mut self.vec)
    }

    #[cold]
    fn grow_to_fill(&mut self, len: usize) -> Result<()> {
        if self.grow(len)? {
            let missing = len - self.vec.len();
            simd::populate(&mut self.vec.spare_capacity_mut()[..missing]);
        }
        Ok(())
    }

    /// Returns whether the memory is new from the allocator.
    #[cold]
    fn grow(&mut self, len: usize) -> Result<bool> {
        let (workspace, before) = (self.workspace, self.bytes());
        let capacity = len.max(self.vec.capacity() * 2).max(Self::LEAST_CAPACITY);
        let bytes = capacity.saturating_mul(size_of::<T>());
        let idle = if bytes >= Self::WORTH_KEEPING { workspace.borrow(capacity) } else { None };
        let is_new = idle.is_none();
        if let Some(mut larger) = idle {
            workspace.admit(larger.capacity() * size_of::<T>() - before)?;
            larger.extend_from_slice(&self.vec);
            self.vec = larger;
        } else {
            workspace.admit(bytes - before)?;
            reserve(&mut self.vec, capacity)?;
        }
        workspace.lent.set(workspace.lent.get() + self.bytes() - before);
        Ok(is_new)
    }
}

impl<T: Copy + Send + 'static> Drop for Buffer<'_, T> {
    fn drop(&mut self) {
        let bytes = self.bytes();
        self.workspace.lent.set(self.workspace.lent.get() - bytes);
        if bytes >= Self::WORTH_KEEPING {
            self.vec.clear();
            self.workspace.keep(Box::new(std::mem::take(&mut self.vec)), bytes);
        }
    }
}

impl<T: Copy + Send + 'static> Deref for Buffer<'_, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.vec
    }
}

impl<T: Copy + Send + 'static> DerefMut for Buffer<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.vec
    }
}
