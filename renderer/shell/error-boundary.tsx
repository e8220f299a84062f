import { Bug } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../state/backend';
import { Empty } from '../ui/empty';

interface State {
  readonly problem?: string;
}

/** Keeps a fault in drawing one pane from blanking the window. */
export class ErrorBoundary extends Component<{ readonly children: ReactNode }, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { problem: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.problem === undefined) return this.props.children;
    return (
      <Empty icon={Bug} title="This could not be drawn">
        <p role="alert">{this.state.problem}</p>
        <button type="button" className="link" onClick={() => this.setState({ problem: undefined })}>
          Try again
        </button>
      </Empty>
    );
  }
}
