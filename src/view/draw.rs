//! Draws the board: one texture, painted on the processor and scaled by the GPU.

use bevy::{
    asset::{RenderAssetUsages, load_internal_asset, uuid_handle},
    camera::visibility::NoFrustumCulling,
    prelude::*,
    render::render_resource::{AsBindGroup, Extent3d, TextureDimension, TextureFormat},
    shader::ShaderRef,
    sprite_render::{Material2d, Material2dPlugin},
};
use lifelapse_core::Lattice;
use lifelapse_film::Painter;

use super::BoardView;
use crate::{
    board::{
        LiveBoard,
        frame_cost::{FrameCost, Part},
    },
    schedule::Stage,
    settings::Settings,
};

const SHADER: Handle<Shader> = uuid_handle!("6c1fe1a9-5e00-4b3a-9d23-1970b3523c01");

pub fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "../../assets/shaders/board.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<BoardMaterial>::default())
        .init_resource::<WindowPainter>()
        .add_systems(Startup, spawn_quad);
    // Nothing is painted during a seek, because the generations that it passes would flicker.
    let has_new_cells = |board: Res<LiveBoard>| board.is_changed() && !board.is_seeking();
    let is_stale = has_new_cells
        .or_eager(resource_changed::<BoardView>)
        .or_eager(resource_changed::<Settings>);
    app.add_systems(Update, paint.run_if(is_stale).in_set(Stage::Show));
}

/// The window's painter, which holds the age and trails that are on screen.
#[derive(Resource, Default)]
pub struct WindowPainter(pub Painter);

/// The inputs of `assets/shaders/board.wgsl`, where each is described.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub struct BoardMaterial {
    #[uniform(0)]
    grid_colour: Vec4,
    #[uniform(0)]
    corner: Vec2,
    #[uniform(0)]
    pixels_per_texel: f32,
    #[uniform(0)]
    grid_strength: f32,
    #[uniform(0)]
    is_hexagonal: f32,
    #[texture(1)]
    texels: Handle<Image>,
}

impl Material2d for BoardMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

fn spawn_quad(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<BoardMaterial>>,
    mut images: ResMut<Assets<Image>>,
) {
    let material = BoardMaterial { texels: images.add(Image::default()), ..default() };
    commands.spawn((
        Mesh2d(meshes.add(Rectangle::new(2.0, 2.0))),
        MeshMaterial2d(materials.add(material)),
        NoFrustumCulling,
    ));
}

#[expect(clippy::too_many_arguments, reason = "they are the system's resources")]
fn paint(
    board: Res<LiveBoard>,
    view: Res<BoardView>,
    settings: Res<Settings>,
    quad: Single<&MeshMaterial2d<BoardMaterial>>,
    mut materials: ResMut<Assets<BoardMaterial>>,
    mut images: ResMut<Assets<Image>>,
    (mut painter, mut jumps): (ResMut<WindowPainter>, Local<u64>),
    mut cost: ResMut<FrameCost>,
) {
    let Some(mut material) = materials.get_mut(*quad) else { return };
    let Some(mut image) = images.get_mut(&material.texels) else { return };

    if *jumps != board.jumps {
        painter.0.forget();
        *jumps = if board.is_seeking() { *jumps } else { board.jumps };
    }
    let mut rgba = Vec::new();
    let layout = cost.measure(Part::Paint, || {
        painter.0.paint(board.universe(), view.view, settings.look(), &mut rgba)
    });
    let [width, height] = layout.texels.map(|side| side as u32);
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    // The format is not sRGB, because the shader blends the values as they are.
    *image = Image::new(
        size,
        TextureDimension::D2,
        rgba,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::RENDER_WORLD,
    );

    material.grid_colour =
        Srgba::from_u8_array_no_alpha(settings.look().colours.grid_line()).to_vec4();
    material.corner = Vec2::from_array(layout.corner.map(|pixels| pixels as f32));
    material.pixels_per_texel = layout.pixels_per_texel as f32;
    material.grid_strength = layout.grid_lines as f32;
    material.is_hexagonal = (layout.lattice == Lattice::Hexagonal).into();
}
