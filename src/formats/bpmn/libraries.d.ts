// These two packages have no types for their entry points.

declare module 'bpmn-moddle' {
  interface TypeDescription {
    properties: readonly { readonly name: string; readonly isAttr?: boolean }[];
  }

  export class BpmnModdle {
    constructor(packages?: object, config?: { nsMap: Readonly<Record<string, string>> });
    readonly registry: { readonly typeMap: Readonly<Record<string, TypeDescription>> };
    create(type: string, members?: object): unknown;
    createAny(name: string, uri: string, members?: object): unknown;
    toXML(root: unknown, options: { format: boolean }): Promise<{ xml: string }>;
  }
}

declare module 'moddle-xml' {
  export class Reader {
    constructor(options: { model: unknown; lax: boolean });
    handler(type: string): object;
    fromXML(xml: string, handler: object): Promise<unknown>;
  }
}
