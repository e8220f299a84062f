import { isWithin, keyOf, type Resource } from './resource';

/** What an attempt to list one type in one scope came to. "Not read" and "not there" are different. */
export interface Coverage {
  /** `/subscriptions/S[/resourceGroups/G]`, a single resource's id, `aws[/REGION]` or `kubernetes[/NAMESPACE]`. */
  readonly scope: string;
  /** A resource type, or `*` for a listing of everything in the scope, which proves what exists and no more. */
  readonly type: string;
  /** Why the listing failed or was cut short. Such a scope proves no absence. */
  readonly problem?: string;
}

export interface SnapshotData {
  readonly resources: readonly Resource[];
  readonly coverage: readonly Coverage[];
  /** ISO 8601. Plain files have none. */
  readonly readAt?: string;
  /** Where it came from, in words: a file's name, or "Azure". */
  readonly sources: readonly string[];
}

/** Indexed, immutable state. A changed copy shares all that it does not change. */
export class Snapshot {
  static readonly empty: Snapshot = Snapshot.of({ resources: [], coverage: [], sources: [] });

  private readonly byType = new Map<string, Resource[]>();

  private constructor(
    private readonly base: ReadonlyMap<string, Resource>,
    /** The state that was read, whose lists by type every changed copy starts from. */
    private readonly origin: Snapshot | undefined,
    /** What differs from the state that was read, by key. Undefined marks a removal. */
    readonly changes: ReadonlyMap<string, Resource | undefined>,
    readonly coverage: readonly Coverage[],
    readonly readAt: string | undefined,
    readonly sources: readonly string[],
  ) {}

  /** Of two resources with one id, the later stands. */
  static of({ resources, coverage, readAt, sources }: SnapshotData): Snapshot {
    const base = new Map(resources.map((resource) => [keyOf(resource.id), resource]));
    return new Snapshot(base, undefined, new Map(), coverage, readAt, sources);
  }

  get(id: string): Resource | undefined {
    const key = keyOf(id);
    return this.changes.has(key) ? this.changes.get(key) : this.base.get(key);
  }

  all(): Resource[] {
    if (this.changes.size === 0) return [...this.base.values()];
    const resources: Resource[] = [];
    for (const [key, resource] of this.base) if (!this.changes.has(key)) resources.push(resource);
    for (const resource of this.changes.values()) if (resource) resources.push(resource);
    return resources;
  }

  ofType(type: string): readonly Resource[] {
    let resources = this.byType.get(type);
    if (!resources) {
      resources = this.origin?.ofType(type).filter(({ id }) => !this.changes.has(keyOf(id))) ?? [];
      for (const resource of this.origin ? this.changes.values() : this.base.values()) {
        if (resource?.type === type) resources.push(resource);
      }
      this.byType.set(type, resources);
    }
    return resources;
  }

  /**
   * True if a resource of `type` that is missing at or below `place` (an id or a scope) does not exist.
   * The narrowest attempt to read it decides, and a failure wins a tie.
   */
  covers(place: string, type: string): boolean {
    const attempts = this.coverage.filter(
      (entry) => (entry.type === type || entry.type === '*') && isWithin(place, entry.scope),
    );
    const narrowest = Math.max(...attempts.map((entry) => entry.scope.length));
    // That a whole group could not be listed takes nothing from a listing of this type.
    const decisive = attempts.filter((entry) => entry.scope.length === narrowest);
    const ofType = decisive.filter((entry) => entry.type === type);
    return attempts.length > 0 && (ofType.length > 0 ? ofType : decisive).every((entry) => !entry.problem);
  }

  with(written: readonly Resource[], removedIds: readonly string[] = []): Snapshot {
    if (written.length === 0 && removedIds.length === 0) return this;
    const changes = new Map(this.changes);
    for (const id of removedIds) changes.set(keyOf(id), undefined);
    for (const resource of written) changes.set(keyOf(resource.id), resource);
    return new Snapshot(this.base, this.origin ?? this, changes, this.coverage, this.readAt, this.sources);
  }

  data(): SnapshotData {
    return { resources: this.all(), coverage: this.coverage, readAt: this.readAt, sources: this.sources };
  }
}
