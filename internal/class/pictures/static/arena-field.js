// Paints the snapshots of the arena on a canvas.
"use strict";

Pictures.Field = class {
  static fleeing = 3; // scenarios.FighterFlees
  static dead = 7;

  // unpack reads the things of a gameState, with coordinates from 0 to 1.
  static unpack(base64) {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    return Array.from({ length: bytes.length / 3 }, (_, i) => {
      const bits = (bytes[3 * i] << 16) | (bytes[3 * i + 1] << 8) | bytes[3 * i + 2];
      return { x: (bits >> 14) / 1023, y: ((bits >> 4) & 1023) / 1023, team: (bits >> 3) & 1, state: bits & 7 };
    });
  }

  constructor(canvas, game) {
    this.canvas = canvas;
    this.game = game;
    this.pen = canvas.getContext("2d");
    canvas.width = canvas.height = 1200; // enough for a full screen, so that it need not follow its size
    const color = (name) => getComputedStyle(canvas).getPropertyValue(`--pic-${name}`);
    this.colors = { teams: [color("purple"), color("gold")], ink: color("ink"), dead: color("rule"), pickup: color("teal") };
  }

  // draw shows the middle of the field, magnified by zoom, and returns what the whole of it holds.
  draw(tick, zoom) {
    const { unpack, dead } = Pictures.Field;
    const { fighters, bullets, pickups } = this.game.ticks[tick];
    const everyone = unpack(fighters);
    const living = everyone.filter((fighter) => fighter.state !== dead);
    const flying = unpack(bullets);

    const size = this.canvas.width;
    const radius = (size / this.game.side) * 0.24 * zoom ** 0.75;
    const paint = (things, paintOne) => {
      for (const thing of things) {
        this.pen.setTransform(radius, 0, 0, radius, size * (0.5 + (thing.x - 0.5) * zoom), size * (0.5 + (thing.y - 0.5) * zoom));
        this.pen.beginPath();
        paintOne(thing);
      }
    };
    this.pen.resetTransform();
    this.pen.clearRect(0, 0, size, size);
    paint(everyone.filter((fighter) => fighter.state === dead), () => this.disc(0.8, this.colors.dead));
    paint(unpack(pickups), () => this.plus());
    paint(living, (fighter) => this.fighter(fighter));
    paint(flying, () => this.disc(0.45, this.colors.ink));
    return { living: living.length, dead: everyone.length - living.length, bullets: flying.length };
  }

  disc(radius, color) {
    this.pen.arc(0, 0, radius, 0, 2 * Math.PI);
    this.pen.fillStyle = color;
    this.pen.fill();
  }

  plus() {
    this.pen.fillStyle = this.colors.pickup;
    this.pen.fillRect(-1.3, -0.35, 2.6, 0.7);
    this.pen.fillRect(-0.35, -1.3, 0.7, 2.6);
  }

  // The teams differ in shape as well as in color.
  fighter({ team, state }) {
    if (team === 0) this.pen.arc(0, 0, 0.85, 0, 2 * Math.PI);
    else this.pen.rect(-0.72, -0.72, 1.44, 1.44);
    this.pen.strokeStyle = this.colors.teams[team];
    this.pen.fillStyle = state === Pictures.Field.fleeing ? "white" : this.colors.teams[team];
    this.pen.lineWidth = 0.4;
    this.pen.fill();
    this.pen.stroke();
  }
};
