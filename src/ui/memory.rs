//! What panels keep from one frame to the next: drafts, and textures.

use std::sync::Arc;

use bevy_egui::egui::{ColorImage, Context, Id, TextureHandle, TextureOptions};

/// The value of this type that was last given to [`keep`] under `id`.
pub fn recall<T: Clone + 'static>(ctx: &Context, id: Id) -> Option<T> {
    ctx.data(|data| data.get_temp(id))
}

pub fn keep<T: Clone + Send + Sync + 'static>(ctx: &Context, id: Id, value: T) {
    ctx.data_mut(|data| data.insert_temp(id, value));
}

/// A texture, with a key that says what it is a picture of.
pub struct CachedTexture<K>(Option<(K, TextureHandle)>);

impl<K> Default for CachedTexture<K> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq> CachedTexture<K> {
    /// The texture for `key`, which is painted only if the last one had another key.
    pub fn get(
        &mut self,
        ctx: &Context,
        key: K,
        options: TextureOptions,
        paint: impl FnOnce() -> Option<ColorImage>,
    ) -> Option<&TextureHandle> {
        if self.0.as_ref().is_none_or(|(kept, _)| *kept != key) {
            self.0 = paint().map(|image| (key, ctx.load_texture("cached", image, options)));
        }
        self.0.as_ref().map(|(_, texture)| texture)
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }
}

/// A key that is compared by address, for contents that would be slow to compare.
pub struct SameArc<T>(pub Arc<T>);

impl<T> PartialEq for SameArc<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
